#include "scene/depth.hpp"

#include <algorithm>
#include <cmath>

#include "util/limits.hpp"

namespace smallptcl::inline scene {

std::uint32_t depth_for(std::span<const Sphere> spheres) {
  // Glass lets a path out. To go on for long it must stay inside one opaque sphere, which it can
  // only have begun in, or else pass back and forth between several.
  double enclosing = 0;
  double first = 0;
  double second = 0;
  for (const Sphere& sphere : spheres) {
    if (sphere.material.surface == Surface::glass) continue;
    const double albedo = largest(sphere.material.albedo);
    if (length(sphere.centre) < sphere.radius) enclosing = std::max(enclosing, albedo);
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
