#include "tracer/axes.hpp"

namespace smallptcl::inline tracer {

const std::array<AxisTable, axis_count>& axes() {
  // clang-format off
  static const std::array<AxisTable, axis_count> table{{
      {Axis::loop, "loop", {
          {"nested", "nested sum_pixels"},
          {"regenerating", "stream regenerating"},
          {"lanes4", "stream regenerating"},
          {"lanes8", "stream regenerating"},
          {"lanes16", "stream regenerating"},
          {"wavefront", "wavefront sum_pixels"},
          {"interleaved", "stream interleaved", "", 1}}},
      {Axis::vec, "vec", {
          {"struct", "struct"},
          {"float3", "float3 operators"},
          {"float4", "float4 operators"}}},
      {Axis::rays, "rays", {{"pointer", "pointer"}, {"value", "value"}}},
      {Axis::inlining, "inline", {
          {"free", "free"}, {"always", "always"}, {"never", "never"}}},
      {Axis::counts, "counts", {{"runtime", "runtime"}, {"fixed", "fixed"}}},
      {Axis::materials, "materials", {
          {"chain", "chain"},
          {"switch", "switch"},
          {"select", "select"},
          {"masked", "masked"},
          {"merged", "merged", "", 1}}},
      {Axis::storage, "storage", {
          {"global", "global"},
          {"constant", "constant"},
          {"local", "local"},
          {"image", "image"},
          {"table", "table"},
          {"shorts", "shorts"}}},
      {Axis::walls, "walls", {{"scan", "scan", "", 1}, {"room", "guess room", "", 1}}},
      {Axis::search, "search", {{"scan", "scan"}, {"tree", "tree"}}},
      {Axis::sums, "sums", {
          {"private", "private"}, {"local", "local"}, {"atomic", "atomic"}}},
      {Axis::output, "output", {{"buffer", "buffer"}, {"image", "image"}}},
      {Axis::trail, "trail", {{"on", "on"}, {"off", "off"}}},
      {Axis::decoy, "decoy", {{"none", "none"}, {"guarded", "guarded"}}},
      {Axis::math, "math", {
          {"exact", "fused exact_roots exact_angle"},
          {"rounded", "fused rounded_roots exact_angle",
           "-cl-fp32-correctly-rounded-divide-sqrt"},
          {"native", "mad native refined_roots"},
          {"builtin", "fused builtin_roots builtin_angle"},
          {"relaxed", "contracted relaxed refined_roots builtin_angle",
           "-cl-fast-relaxed-math"},
          {"mad", "mad exact_roots exact_angle", "-cl-mad-enable"},
          {"contracted", "contracted exact_roots exact_angle"},
          {"double", "fused builtin_roots builtin_angle"}}},
      {Axis::build, "build", {
          {"plain"}, {"unoptimised", "", "-cl-opt-disable"}, {"binary"}, {"linked"}}},
      {Axis::std, "std", {
          {"unset", "static"},
          {"1.1", "no_static", "-cl-std=CL1.1"},
          {"1.2", "static", "-cl-std=CL1.2"},
          {"2.0", "static", "-cl-std=CL2.0"},
          {"3.0", "static", "-cl-std=CL3.0"},
          {"3.1", "static", "-cl-std=CL3.1"}}},
      {Axis::group, "group", {{"fitted"}, {"1"}, {"7"}, {"16"}, {"256"}, {"driver"}}},
      {Axis::grid, "grid", {{"1d"}, {"2d"}, {"1d-offset"}, {"2d-offset"}}},
      {Axis::batch, "batch", {{"short"}, {"ragged"}, {"long"}}},
      {Axis::queue, "queue", {{"in-order"}, {"out-of-order"}, {"split", "", "", 1}}},
  }};
  // clang-format on
  return table;
}

}  // namespace smallptcl::inline tracer
