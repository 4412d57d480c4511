#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

namespace smallptcl::inline tracer {

/// The respects in which two ways of computing the same picture can differ.
enum class Axis {
  loop,
  vec,
  rays,
  inlining,
  counts,
  materials,
  storage,
  walls,
  search,
  sums,
  output,
  trail,
  decoy,
  math,
  build,
  std,
  group,
  grid,
  batch,
  queue
};
inline constexpr std::size_t axis_count = static_cast<std::size_t>(Axis::queue) + 1;

struct Choice {
  std::string_view name;
  std::string_view files{};    ///< in kernels/axes/AXIS/, without ".cl", separated by spaces
  std::string_view options{};  ///< for the compiler
  int tier = 0;                ///< see pairwise_variants()
};

struct AxisTable {
  Axis axis;
  std::string_view name;
  std::vector<Choice> choices;  ///< the baseline's comes first
};

/// Indexed by Axis.
const std::array<AxisTable, axis_count>& axes();

}  // namespace smallptcl::inline tracer
