#include "program/axes.hpp"

namespace smallptcl {

const std::array<AxisTable, axis_count>& axes() {
  // clang-format off
  static const std::array<AxisTable, axis_count> table{{
      {Axis::loop, "loop", {
          {"nested", "loops/nested loops/sum_pixels"},
          {"regenerating", "loops/stream loops/regenerating"},
          {"lanes4", "loops/stream loops/regenerating"},
          {"lanes8", "loops/stream loops/regenerating"},
          {"lanes16", "loops/stream loops/regenerating"},
          {"wavefront", "loops/wavefront loops/sum_pixels"},
          {"interleaved", "loops/stream loops/interleaved", "", 1}}},
      {Axis::vec, "vec", {
          {"struct", "vec/struct"},
          {"float3", "vec/float3 vec/operators"},
          {"float4", "vec/float4 vec/operators"}}},
      {Axis::rays, "rays", {{"pointer", "passing/pointer"}, {"value", "passing/value"}}},
      {Axis::inlining, "inline", {
          {"free", "inlining/free"}, {"always", "inlining/always"}, {"never", "inlining/never"}}},
      {Axis::counts, "counts", {{"runtime", "counts/runtime"}, {"fixed", "counts/fixed"}}},
      {Axis::materials, "materials", {
          {"chain", "materials/chain"},
          {"switch", "materials/switch"},
          {"select", "materials/select"},
          {"masked", "materials/masked"},
          {"merged", "materials/merged", "", 1}}},
      {Axis::storage, "storage", {
          {"global", "storage/global"},
          {"constant", "storage/constant"},
          {"local", "storage/local"},
          {"image", "storage/image"},
          {"table", "storage/table"},
          {"shorts", "storage/shorts"}}},
      {Axis::walls, "walls", {{"scan", "walls/scan", "", 1}, {"room", "walls/guess walls/room", "", 1}}},
      {Axis::search, "search", {{"scan", "search/scan"}, {"tree", "search/tree"}}},
      {Axis::sums, "sums", {
          {"private", "sums/private"}, {"local", "sums/local"}, {"atomic", "sums/atomic"}}},
      {Axis::output, "output", {{"buffer", "output/buffer"}, {"image", "output/image"}}},
      {Axis::trail, "trail", {{"on", "trail/on"}, {"off", "trail/off"}}},
      {Axis::decoy, "decoy", {{"none", "decoy/none"}, {"guarded", "decoy/guarded"}}},
      {Axis::math, "math", {
          {"exact", "math/fused math/exact_roots math/exact_angle"},
          {"rounded", "math/fused math/rounded_roots math/exact_angle",
           "-cl-fp32-correctly-rounded-divide-sqrt"},
          {"native", "math/mad math/native math/refined_roots"},
          {"builtin", "math/fused math/builtin_roots math/builtin_angle"},
          {"relaxed", "math/contracted math/relaxed math/refined_roots math/builtin_angle",
           "-cl-fast-relaxed-math"},
          {"mad", "math/mad math/exact_roots math/exact_angle", "-cl-mad-enable"},
          {"contracted", "math/contracted math/exact_roots math/exact_angle"},
          {"double", "math/fused math/builtin_roots math/builtin_angle"}}},
      {Axis::build, "build", {
          {"plain"}, {"unoptimised", "", "-cl-opt-disable"}, {"binary"}, {"linked"}}},
      {Axis::std, "std", {
          {"unset", "dialect/static"},
          {"1.1", "dialect/no_static", "-cl-std=CL1.1"},
          {"1.2", "dialect/static", "-cl-std=CL1.2"},
          {"2.0", "dialect/static", "-cl-std=CL2.0"},
          {"3.0", "dialect/static", "-cl-std=CL3.0"},
          {"3.1", "dialect/static", "-cl-std=CL3.1"}}},
      {Axis::group, "group", {{"fitted"}, {"1"}, {"7"}, {"16"}, {"256"}, {"driver"}}},
      {Axis::grid, "grid", {{"1d"}, {"2d"}, {"1d-offset"}, {"2d-offset"}}},
      {Axis::batch, "batch", {{"short"}, {"ragged"}, {"long"}}},
      {Axis::queue, "queue", {{"in-order"}, {"out-of-order"}, {"split", "", "", 1}}},
  }};
  // clang-format on
  return table;
}

}  // namespace smallptcl
