#include "scene/framing.hpp"

#include <algorithm>
#include <limits>

namespace smallptcl::inline scene {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// How far along the camera's axis a ray can first touch the sphere, or a little less. `slope` is
/// the most that rays lean from that axis, and is small.
double first_touch(const Sphere& sphere, const Camera& camera, double slope) {
  const Vec3 ahead = unit(camera.direction);
  const Vec3 centre = sphere.centre - camera.position;
  const double first = camera.ray_start / std::sqrt(1 + slope * slope);
  const double rounding = (length(centre) + sphere.radius) * 0x1p-44;
  const double gap = length(centre - ahead * first) - sphere.radius;
  if (std::abs(gap) <= first * slope + rounding) return 0;

  // Where the axis meets a sphere that grows, or shrinks, by as much as the rays have spread.
  const double side = gap > 0 ? 1 : -1;
  const double along = dot(centre, ahead);
  const double radius = sphere.radius + side * (along * slope + rounding);
  const Vec3 aside = cross(centre, ahead);
  const double squeeze = 1 - slope * slope;
  const double discriminant = radius * radius - squeeze * dot(aside, aside);
  if (radius > 0 && discriminant >= 0) {
    const double touch = along + side * (radius * slope - std::sqrt(discriminant)) / squeeze;
    if (touch >= first) return touch;
    // A sphere that only rounding has put behind the start is still ahead.
    if (along > first) return 0;
  }
  return gap > 0 ? never : 0;
}

}  // namespace

Framing frame_view(std::span<const Sphere> spheres, const Camera& camera, double width,
                   double height) {
  const Vec3 ahead = unit(camera.direction);
  // The pixel filter reaches beyond the image.
  const double slope = camera.plane_height / height * length({width + 1, height + 1, 0}) / 2;
  // In a wider view, a pixel is far larger than what rounding does to a ray.
  constexpr double narrow_slope = 1.0 / 32;
  if (slope < narrow_slope) {
    double touch = never;
    for (const Sphere& sphere : spheres)
      touch = std::min(touch, first_touch(sphere, camera, slope));
    const double advance = touch * (1 - 4 * slope);
    if (touch < never && advance > camera.ray_start) return {ahead * advance, advance};
  }
  return {ahead * camera.ray_start};
}

std::optional<std::size_t> too_deep_in_view(std::span<const Sphere> spheres, const Camera& camera,
                                            const Framing& framing) {
  // A ray may stop short by this share of its length. That is to be under 1/16 of a sphere's
  // radius, if the sphere is over 1/16 of the view.
  constexpr double error = 0x1p-19;
  if (camera.plane_height > 256 * error) return {};
  for (std::size_t index = 0; index < spheres.size(); ++index) {
    const Sphere& sphere = spheres[index];
    const double touch = first_touch(sphere, camera, camera.plane_height / 2);
    if (touch == never || largest(sphere.material.albedo) == 0) continue;
    if (16 * sphere.radius > touch * camera.plane_height &&
        16 * error * (touch - length(framing.start)) > sphere.radius) {
      return index;
    }
  }
  return {};
}

}  // namespace smallptcl::inline scene
