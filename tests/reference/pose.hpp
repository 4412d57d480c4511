#pragma once

#include <array>

#include "scene/scene.hpp"

namespace smallptcl {

/// A change of units and origin, which must not change the picture.
struct Pose {
  double scale = 1;
  Vec3 offset;
};

inline constexpr std::array<Pose, 3> awkward_poses{
    {{1000, {}}, {0.001, {}}, {1, {1e9, -3e8, 7e8}}}};

inline Scene posed(Scene scene, const Pose& pose) {
  scene.camera.position = scene.camera.position * pose.scale + pose.offset;
  scene.camera.ray_start *= pose.scale;
  for (Sphere& sphere : scene.spheres) {
    sphere.centre = sphere.centre * pose.scale + pose.offset;
    sphere.radius *= pose.scale;
  }
  return scene;
}

}  // namespace smallptcl
