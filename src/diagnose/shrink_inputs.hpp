#pragma once

#include <functional>

#include "diagnose/trial.hpp"
#include "scene/scene.hpp"

namespace smallptcl {

/// Cuts down the samples, pixels, work-group, depth and spheres of a trial of `scene`, keeping
/// each cut for which `fails` holds.
Trial shrink_inputs(Trial trial, Scene scene, const std::function<bool(const Trial&)>& fails);

}  // namespace smallptcl
