#pragma once

#include "fuzz/tree/tree.hpp"

namespace smallptcl::fuzz {

/// Whether a compiler must accept the program: its types agree, its names are in scope, and its
/// jumps have targets. Only such a program may be interpreted or printed.
bool is_well_formed(const Program& program);

}  // namespace smallptcl::fuzz
