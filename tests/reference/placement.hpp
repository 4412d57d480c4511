#pragma once

#include <array>

#include "scene/scene.hpp"

namespace smallptcl {

/// A change of units and origin, which must not change the picture.
struct Placement {
  double scale = 1;
  Vec3 offset;
};

inline constexpr std::array<Placement, 3> awkward_placements{
    {{1000, {}}, {0.001, {}}, {1, {1e9, -3e8, 7e8}}}};

inline Scene placed(Scene scene, const Placement& placement) {
  scene.camera.position = scene.camera.position * placement.scale + placement.offset;
  scene.camera.ray_start *= placement.scale;
  for (Sphere& sphere : scene.spheres) {
    sphere.centre = sphere.centre * placement.scale + placement.offset;
    sphere.radius *= placement.scale;
  }
  return scene;
}

}  // namespace smallptcl
