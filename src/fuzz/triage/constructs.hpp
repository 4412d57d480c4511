// What a program is made of, in words. Once it is reduced, they say what its failure takes.
#pragma once

#include <set>
#include <string>

#include "fuzz/tree/tree.hpp"

namespace smallptcl::fuzz {

/// Such as "nested-loops", "barrier-in-branch" and the names of built-ins.
using Constructs = std::set<std::string>;

Constructs constructs_of(const Program& program);

/// Without those that only name a type or a kind of memory, which reduction often leaves behind.
Constructs principal(Constructs constructs);

/// Only those that are hardly ever left behind without need.
Constructs decisive(Constructs constructs);

}  // namespace smallptcl::fuzz
