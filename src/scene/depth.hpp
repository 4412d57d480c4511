#pragma once

#include <cstdint>
#include <span>

#include "scene/scene.hpp"

namespace smallptcl::inline scene {

/// The most surfaces that a path is to meet: usual_depth, or up to max_depth where the albedos
/// could keep light alive for longer. The spheres are placed about the start of the rays.
std::uint32_t depth_for(std::span<const Sphere> spheres);

}  // namespace smallptcl::inline scene
