#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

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
  queue,
  compact
};
inline constexpr std::size_t axis_count = static_cast<std::size_t>(Axis::compact) + 1;

inline constexpr std::array<std::string_view, axis_count> axis_names{
    "loop",  "vec",    "rays",  "inline", "counts", "materials", "storage",
    "walls", "search", "sums",  "output", "trail",  "decoy",     "math",
    "build", "std",    "group", "grid",   "batch",  "queue",     "compact"};

constexpr std::string_view to_string(Axis axis) {
  return axis_names.at(static_cast<std::size_t>(axis));
}

struct Choice {
  Axis axis;
  std::string_view name;
  std::string_view files{};    ///< in kernels/axes/AXIS/, without ".cl", separated by spaces
  std::string_view options{};  ///< for the compiler
  int tier = 0;                ///< see pairwise_variants()
  std::string_view needs{};    ///< of the device (opencl/needs.hpp), separated by spaces

  auto operator<=>(const Choice&) const = default;
};

/// Such as "loop=wavefront".
inline std::string to_string(const Choice& choice) {
  return std::string(to_string(choice.axis)).append("=").append(choice.name);
}

/// Axis by axis, each beginning with the baseline's choice.
// clang-format off
inline constexpr auto all_choices = std::to_array<Choice>({
    {Axis::loop, "nested", "nested sum_pixels"},
    {Axis::loop, "regenerating", "stream regenerating"},
    {Axis::loop, "lanes4", "stream regenerating"}, {Axis::loop, "lanes8", "stream regenerating"},
    {Axis::loop, "lanes16", "stream regenerating"},
    {Axis::loop, "wavefront", "wavefront sum_pixels"},
    {Axis::loop, "interleaved", "stream interleaved", "", 1},
    {Axis::vec, "struct", "struct"}, {Axis::vec, "float3", "float3 operators"},
    {Axis::vec, "float4", "float4 operators"},
    {Axis::rays, "pointer", "pointer"}, {Axis::rays, "value", "value"},
    {Axis::inlining, "free", "free"}, {Axis::inlining, "always", "always"},
    {Axis::inlining, "never", "never"},
    {Axis::counts, "runtime", "runtime"}, {Axis::counts, "fixed", "fixed"},
    {Axis::materials, "chain", "chain"}, {Axis::materials, "switch", "switch"},
    {Axis::materials, "select", "select"}, {Axis::materials, "masked", "masked"},
    {Axis::materials, "merged", "merged", "", 1},
    {Axis::storage, "global", "global"}, {Axis::storage, "constant", "constant"},
    {Axis::storage, "local", "stage local"}, {Axis::storage, "image", "image", "", 0, "images"},
    {Axis::storage, "table", "table"}, {Axis::storage, "shorts", "shorts"},
    {Axis::storage, "generic", "stage generic", "", 2, "__opencl_c_generic_address_space"},
    {Axis::storage, "variable", "variable", "", 2, "__opencl_c_program_scope_global_variables"},
    {Axis::storage, "svm", "global", "", 2, "svm"},
    {Axis::walls, "scan", "scan", "", 1}, {Axis::walls, "room", "guess room", "", 1},
    {Axis::search, "scan", "scan"}, {Axis::search, "tree", "tree"},
    {Axis::sums, "private", "private"}, {Axis::sums, "local", "local"},
    {Axis::sums, "atomic", "add_1_2 add_tally atomic"},
    {Axis::sums, "c11", "add_in_group add_tally atomic", "", 2, "opencl-c=2.0"},
    {Axis::sums, "c11-device", "add_on_device add_tally atomic", "", 2,
     "__opencl_c_atomic_order_acq_rel __opencl_c_atomic_scope_device"},
    {Axis::sums, "sub-group", "add_1_2 add_tally sub_group", "", 2, "__opencl_c_subgroups"},
    {Axis::sums, "work-group", "work_group", "", 2, "__opencl_c_work_group_collective_functions"},
    {Axis::output, "buffer", "buffer"}, {Axis::output, "image", "image", "", 0, "images"},
    {Axis::trail, "on", "on"}, {Axis::trail, "off", "off"},
    {Axis::decoy, "none", "none"}, {Axis::decoy, "guarded", "guarded"},
    {Axis::math, "exact", "fused exact_roots exact_angle"},
    {Axis::math, "rounded", "fused rounded_roots exact_angle", "-cl-fp32-correctly-rounded-divide-sqrt",
     0, "rounded-divide"},
    {Axis::math, "native", "mad native refined_roots"},
    {Axis::math, "builtin", "fused builtin_roots builtin_angle"},
    {Axis::math, "relaxed", "contracted relaxed refined_roots builtin_angle", "-cl-fast-relaxed-math"},
    {Axis::math, "mad", "mad exact_roots exact_angle", "-cl-mad-enable"},
    {Axis::math, "contracted", "contracted exact_roots exact_angle"},
    {Axis::math, "double", "fused builtin_roots builtin_angle", "", 0, "fp64"},
    {Axis::build, "plain"}, {Axis::build, "unoptimised", "", "-cl-opt-disable"},
    {Axis::build, "binary"}, {Axis::build, "linked", "", "", 0, "linker"},
    {Axis::build, "spirv", "", "", 2, "spir-v"},
    {Axis::std, "unset", "static"}, {Axis::std, "1.1", "no_static", "-cl-std=CL1.1"},
    {Axis::std, "1.2", "static", "-cl-std=CL1.2"}, {Axis::std, "2.0", "static", "-cl-std=CL2.0"},
    {Axis::std, "3.0", "static", "-cl-std=CL3.0"}, {Axis::std, "3.1", "static", "-cl-std=CL3.1"},
    {Axis::group, "fitted"}, {Axis::group, "1"}, {Axis::group, "7"}, {Axis::group, "16"},
    {Axis::group, "256"}, {Axis::group, "driver"},
    {Axis::grid, "1d"}, {Axis::grid, "2d"}, {Axis::grid, "1d-offset"}, {Axis::grid, "2d-offset"},
    {Axis::batch, "short"}, {Axis::batch, "ragged"}, {Axis::batch, "long"},
    {Axis::queue, "in-order"}, {Axis::queue, "out-of-order", "", "", 0, "out-of-order"},
    {Axis::queue, "split", "", "", 1},
    {Axis::compact, "local", "local", "", 2},
    {Axis::compact, "scan", "scan sub_group", "", 2, "__opencl_c_subgroups"},
    {Axis::compact, "ballot", "ballot sub_group", "", 2, "__opencl_c_subgroups cl_khr_subgroup_ballot"},
});
// clang-format on

constexpr std::span<const Choice> choices_on(Axis axis) {
  return std::ranges::equal_range(all_choices, axis, {}, &Choice::axis);
}

inline constexpr auto all_axes = [] {
  std::array<Axis, axis_count> axes{};
  for (std::size_t i = 0; i < axis_count; ++i) axes.at(i) = static_cast<Axis>(i);
  return axes;
}();

/// A choice as code names it, such as "loop=wavefront". A name that is none does not compile.
struct NamedChoice {
  consteval NamedChoice(const char* name) {
    const std::string_view text = name;
    for (const Choice& each : all_choices) {
      const std::size_t equals = text.find('=');
      if (text.substr(0, equals) == to_string(each.axis) && text.substr(equals + 1) == each.name) {
        choice = each;
        return;
      }
    }
    throw std::logic_error("there is no such choice");
  }
  constexpr NamedChoice(const Choice& known) : choice(known) {}

  Choice choice{};
};

}  // namespace smallptcl::inline tracer
