#pragma once

#include "fuzz/interpreter/interpreter.hpp"

namespace smallptcl::fuzz {

/// Changes each node that has a violation in `outcome`, which is the program's own, as little as
/// will do. The new values may cause violations elsewhere. False if a node cannot be repaired.
bool repair(Program& program, const Outcome& outcome);

}  // namespace smallptcl::fuzz
