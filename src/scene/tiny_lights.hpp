#pragma once

#include <span>

#include "scene/scene.hpp"

namespace smallptcl::inline scene {

/// A light that is no more than a point, from the camera and from every surface, would need a
/// quantum far above all the light that it casts. This makes each such light larger and dimmer,
/// with the same power, while it still fills under 2^-14 radians from anywhere.
void widen_tiny_lights(std::span<Sphere> spheres, const Camera& camera);

}  // namespace smallptcl::inline scene
