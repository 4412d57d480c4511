#include "scene/tiny_lights.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include "scene/framing.hpp"

namespace smallptcl::inline scene {
namespace {

constexpr double point_sine = 0x1p-15;
/// Each light is measured against every sphere.
constexpr std::size_t most_pairs = std::size_t{1} << 24;

/// The most that the light's radius may be for the camera, which in a narrow view magnifies it.
double radius_for(const Sphere& light, const Camera& camera) {
  const Vec3 offset = light.centre - camera.position;
  const double along = dot(offset, unit(camera.direction));
  const double aside = length(cross(offset, unit(camera.direction)));
  const bool near_view = aside < 4 * camera.plane_height * along;
  return length(offset) * point_sine * (near_view ? std::min(2 * camera.plane_height, 1.0) : 1);
}

}  // namespace

void widen_tiny_lights(std::span<Sphere> spheres, const Camera& camera) {
  std::vector<Sphere*> tiny;
  for (Sphere& sphere : spheres) {
    if (largest(sphere.material.emission) > 0 && sphere.radius < radius_for(sphere, camera)) {
      tiny.push_back(&sphere);
    }
  }
  std::ranges::stable_sort(tiny, std::greater{},
                           [](const Sphere* light) { return largest(light->material.emission); });
  if (tiny.size() * spheres.size() > most_pairs) tiny.resize(most_pairs / spheres.size());

  for (Sphere* const light : tiny) {
    double radius = radius_for(*light, camera);
    for (const Sphere& other : spheres) {
      if (&other == light) continue;
      radius = std::min(radius, clearance(other, light->centre) * other.radius * point_sine);
    }
    if (radius <= light->radius) continue;
    const double ratio = light->radius / radius;
    light->material.emission = light->material.emission * (ratio * ratio);
    light->radius = radius;
  }
}

}  // namespace smallptcl::inline scene
