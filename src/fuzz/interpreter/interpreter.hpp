// Runs a program on the host: computes its results, and checks that it is legal.
#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "fuzz/tree/tree.hpp"

namespace smallptcl::fuzz {

/// What the specification leaves open.
enum class Violation : std::uint8_t {
  arithmetic,  ///< an overflow, a division by zero, or a float outside the exact contract
  conversion,  ///< out of range
  bounds,
  unset,     ///< also padding, and the rest of a union
  dangling,  ///< a pointer to a variable that has gone
  aliasing,  ///< a pointer into a union, or an assignment between members that overlap
  race,      ///< also atomics whose order matters
  order,     ///< of evaluation
  divergent_barrier,
  too_long
};

/// Bytes, each negative if it has no value.
using Cells = std::vector<std::int16_t>;

/// A number's lanes, each extended with zeros.
using Lanes = std::array<std::uint64_t, 16>;

struct Outcome {
  /// Each node's first. The program is legal if there is none; otherwise the rest means nothing.
  std::unordered_map<const Node*, Violation> violations;
  std::map<std::uint32_t, Cells> before;  ///< the kernel's arguments, by variable
  std::map<std::uint32_t, Cells> after;   ///< its outputs

  /// Whether a device that ran nothing would be found out.
  bool changes_an_output() const;
};

/// What the reducer wants to know of a run.
struct Coverage {
  std::unordered_set<const Node*> statements;
  std::unordered_map<const Node*, Lanes> first_values;
};

Outcome interpret(const Program& program, Coverage* coverage = nullptr);

}  // namespace smallptcl::fuzz
