#include "render/depth_advice.hpp"

#include <fmt/core.h>

#include "tracer/oracle/oracle.hpp"
#include "util/limits.hpp"

namespace smallptcl::inline render {

std::string depth_advice(const Scene& scene, std::uint32_t depth_limit) {
  if (scene.max_depth > 0 || depth_limit < max_depth) return {};
  PackedScene pilot = pack(scene, {8, 6});
  const auto light_within = [&pilot](std::uint32_t depth) {
    pilot.frame.depth_limit = depth;
    double light = 0;
    for (const Tally& pixel : oracle_film(pilot, 1).pixels) {
      for (const std::uint64_t sum : pixel.sum) light += static_cast<double>(sum);
    }
    return light;
  };
  constexpr std::uint32_t many = 32;
  constexpr const char* remedy = "--max-depth ends paths sooner, as SmallptGPU does at 7";
  const double whole = light_within(max_depth);
  if (light_within(max_depth / 2) < 0.99 * whole) {
    return fmt::format(
        "this scene absorbs so little that it is still growing brighter when paths end, at {} "
        "surfaces; {}",
        max_depth, remedy);
  }
  if (light_within(many) >= whole / 2) return {};
  return fmt::format(
      "this scene absorbs so little that most of its light has met over {} surfaces, which may "
      "leave it white; {}",
      many, remedy);
}

}  // namespace smallptcl::inline render
