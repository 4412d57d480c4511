#include "viewer/ui/navigation.hpp"

#include <limits>
#include <numbers>

namespace smallptcl::inline viewer {
namespace {

constexpr double nowhere = std::numeric_limits<double>::infinity();

struct Axes {
  explicit Axes(const Camera& camera)
      : ahead(unit(camera.direction)),
        right(unit(cross(ahead, unit(camera.up)))),
        up(cross(right, ahead)) {}
  Vec3 ahead, right, up;
};

/// How far along a unit direction the camera first sees the sphere.
double distance_to(const Sphere& sphere, const Camera& camera, Vec3 direction) {
  const Vec3 offset = sphere.centre - camera.position;
  const double along = dot(offset, direction);
  const double aside = length(offset - direction * along);
  if (aside > sphere.radius) return nowhere;
  const double half_chord = std::sqrt((sphere.radius - aside) * (sphere.radius + aside));
  for (const double root : {along - half_chord, along + half_chord}) {
    if (root > camera.ray_start) return root;
  }
  return nowhere;
}

}  // namespace

Viewpoint Viewpoint::of(const Scene& scene) {
  const Camera& camera = scene.camera;
  const Vec3 ahead = unit(camera.direction);
  std::vector<double> depths;  // of the spheres that look like objects rather than walls
  for (const Sphere& sphere : scene.spheres) {
    const Vec3 offset = sphere.centre - camera.position;
    const double depth = dot(offset, ahead);
    const bool in_sight = length(offset - ahead * depth) < depth * camera.plane_height;
    if (in_sight && depth > camera.ray_start && depth > 2 * sphere.radius) depths.push_back(depth);
  }
  if (!depths.empty()) {
    const auto middle = depths.begin() + std::ssize(depths) / 2;
    std::ranges::nth_element(depths, middle);
    return {camera, *middle};
  }
  if (const auto index = sphere_at(scene, {})) {
    return {camera, distance_to(scene.spheres[*index], camera, ahead)};
  }
  const Sphere& first = scene.spheres.front();
  return {camera, camera.ray_start + first.radius + length(first.centre - camera.position)};
}

Viewpoint Viewpoint::turned(double right, double up) const {
  constexpr double steepest = std::numbers::pi / 2 - 0.01;
  const Axes axes(camera);
  const Vec3 zenith = unit(camera.up);
  const Vec3 level = cross(zenith, axes.right);
  const double pitch = std::clamp(std::atan2(dot(axes.ahead, zenith), dot(axes.ahead, level)) + up,
                                  -steepest, steepest);
  const Vec3 heading = level * std::cos(right) + axes.right * std::sin(right);
  Viewpoint result = *this;
  result.camera.direction = heading * std::cos(pitch) + zenith * std::sin(pitch);
  return result;
}

Viewpoint Viewpoint::orbited(double right, double up) const {
  Viewpoint result = turned(right, up);
  result.camera.position =
      camera.position + (unit(camera.direction) - result.camera.direction) * distance;
  return result;
}

Viewpoint Viewpoint::moved(double right, double up, double ahead) const {
  const Axes axes(camera);
  Viewpoint result = *this;
  result.camera.position = camera.position + axes.right * right + axes.up * up + axes.ahead * ahead;
  return result;
}

Viewpoint Viewpoint::approached(double share) const {
  const double step = (distance - camera.ray_start) * (1 - share);
  return {moved(0, 0, step).camera, distance - step};
}

std::optional<std::size_t> sphere_at(const Scene& scene, Spot spot) {
  const Camera& camera = scene.camera;
  const Axes axes(camera);
  const Vec3 direction =
      unit(axes.ahead + (axes.right * spot.x + axes.up * spot.y) * camera.plane_height);
  std::optional<std::size_t> seen;
  double nearest = nowhere;
  for (std::size_t index = 0; index < scene.spheres.size(); ++index) {
    const double distance = distance_to(scene.spheres[index], camera, direction);
    // Of spheres that coincide, the last is the one that is traced.
    if (distance <= nearest && distance != nowhere) {
      nearest = distance;
      seen = index;
    }
  }
  return seen;
}

std::vector<Spot> outline(const Camera& camera, const Sphere& sphere) {
  constexpr int points = 64;
  const Axes axes(camera);
  const Vec3 offset = sphere.centre - camera.position;
  if (dot(offset, axes.ahead) <= sphere.radius * 1.01) return {};
  const Vec3 toward = unit(offset);
  const Vec3 side = unit(cross(toward, axes.up));
  const double sine = sphere.radius / length(offset);
  std::vector<Spot> line;
  for (int i = 0; i < points; ++i) {
    const double angle = 2 * std::numbers::pi * i / points;
    const Vec3 around = side * std::cos(angle) + cross(side, toward) * std::sin(angle);
    const Vec3 tangent = toward * std::sqrt(1 - sine * sine) + around * sine;
    const double depth = dot(tangent, axes.ahead) * camera.plane_height;
    line.push_back({dot(tangent, axes.right) / depth, dot(tangent, axes.up) / depth});
  }
  return line;
}

}  // namespace smallptcl::inline viewer
