#pragma once

#include <functional>

#include "diagnose/recording.hpp"
#include "scene/scene.hpp"

namespace smallptcl::inline diagnose {

/// Cuts down the samples, pixels, work-group, depth and spheres of a trial of `scene`, keeping
/// each cut for which `fails` holds.
TracedTile shrink_inputs(TracedTile tile, Scene scene,
                         const std::function<bool(const TracedTile&)>& fails);

}  // namespace smallptcl::inline diagnose
