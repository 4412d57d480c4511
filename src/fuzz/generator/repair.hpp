#pragma once

#include "fuzz/interpreter/interpreter.hpp"

namespace smallptcl::fuzz {

/// Changes each offending node of `outcome`, which is the program's own, as little as will do. The
/// new values may offend elsewhere. False if some node cannot be mended.
bool repair(Program& program, const Outcome& outcome);

}  // namespace smallptcl::fuzz
