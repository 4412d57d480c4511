#pragma once

#include <span>

#include "scene/layout.hpp"
#include "scene/scene.hpp"

namespace smallptcl::inline scene {

/// If the walls are six that close a box along the axes, describes that room in the frame, for
/// kernels/axes/walls/room.cl. Otherwise leaves the frame as it is.
void fit_room(std::span<const Sphere> walls, layout::Frame& frame);

}  // namespace smallptcl::inline scene
