#include "tracer/oracle/diagnose_path.hpp"

#include <algorithm>

#include "tracer/oracle/scalar_dialect.hpp"

#define WORD(stage, value) record.values.push_back({stage, #value, record.rays, false, value});
#define REAL(stage, value) \
  record.values.push_back({stage, #value, record.rays, true, watched_bits(value)});

namespace smallptcl::inline tracer {
namespace {

#include "kernels/axes/math/fused.cl"
#include "kernels/diagnose/values.cl"

// clang-format off
// NOLINTBEGIN(readability-duplicate-include)
namespace exact {
#include "kernels/axes/math/exact_roots.cl"
#include "tracer/oracle/tracer.inc"
#include "tracer/oracle/diagnose_path.inc"
}  // namespace exact

namespace rounded {
#include "kernels/axes/math/rounded_roots.cl"
#include "tracer/oracle/tracer.inc"
#include "tracer/oracle/diagnose_path.inc"
}  // namespace rounded
// NOLINTEND(readability-duplicate-include)
// clang-format on

}  // namespace

std::uint32_t PathRecord::digest(std::size_t count) const {
  std::uint32_t trail = 0;
  for (std::size_t i = 0; i < std::min(count, values.size() - (missed ? 1 : 0)); ++i) {
    trail = trail * WATCH_FACTOR + values[i].bits + 1;
  }
  return trail;
}

PathRecord record_path(const PackedScene& scene, bool rounded_math, std::uint32_t x,
                       std::uint32_t y, std::uint32_t sample) {
  Frame frame = scene.frame;
  if (!scene.rewards_tree()) frame.loose_end = frame.sphere_end;
  return (rounded_math ? rounded::follow : exact::follow)(scene.rows.data(), &frame,
                                                          {x, y, 1, 1, sample, 1});
}

}  // namespace smallptcl::inline tracer
