#include "scene/depth.hpp"

#include <algorithm>
#include <cmath>

#include "scene/framing.hpp"
#include "util/limits.hpp"

namespace smallptcl::inline scene {

std::uint32_t depth_for(std::span<const Sphere> spheres) {
  // To go on for long a path must stay inside the sphere that it began in, where even glass can
  // hold it by total reflection, or else pass back and forth between opaque ones.
  double enclosing = 0;
  double first = 0;
  double second = 0;
  for (const Sphere& sphere : spheres) {
    const double albedo = largest(sphere.material.albedo);
    if (encloses_origin(sphere)) enclosing = std::max(enclosing, albedo);
    if (sphere.material.surface == Surface::glass) continue;
    second = std::max(second, std::min(first, albedo));
    first = std::max(first, albedo);
  }
  const double loss = 1 - std::max(enclosing, std::sqrt(first * second));

  // Leaves e^-8 of the light even if three in four of the surfaces on the way are glass.
  std::uint32_t depth = usual_depth;
  while (depth < max_depth && depth * loss < 32) depth *= 2;
  return depth;
}

}  // namespace smallptcl::inline scene
