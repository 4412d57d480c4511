// Where the kernels' coordinates have their origin, and how each sphere is held there.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

#include "scene/scene.hpp"

namespace smallptcl::inline scene {

/// Every ray tries every wall, so their number is limited.
inline constexpr std::size_t max_walls = 128;

/// Floats are finest near the origin, so it lies where the central ray begins. In a narrow view the
/// rays begin as far ahead as they can without passing a surface.
struct Framing {
  Vec3 start;          ///< the origin, measured from the camera
  double advance = 0;  ///< to the plane where rays begin; 0 if they begin at camera.ray_start
};

/// `width` and `height` are the image's.
Framing frame_view(std::span<const Sphere> spheres, const Camera& camera, double width,
                   double height);

/// A prominent sphere that lies so far behind the start of the rays that floats would garble it.
std::optional<std::size_t> too_deep_in_view(std::span<const Sphere> spheres, const Camera& camera,
                                            const Framing& framing);

/// The distance from a point to the sphere's surface, as a share of its radius.
inline double clearance(const Sphere& sphere, Vec3 point) {
  return std::abs(length(sphere.centre - point) - sphere.radius) / sphere.radius;
}

/// Whether the origin lies inside the sphere.
inline bool encloses_origin(const Sphere& sphere) { return length(sphere.centre) < sphere.radius; }

/// Whether a sphere, placed about the origin, is better held as kernels/tracer/wall.cl holds it.
inline bool is_wall(const Sphere& sphere) { return clearance(sphere, {}) < 1.0 / 32; }

}  // namespace smallptcl::inline scene
