#pragma once

#include "diagnose/diagnose.hpp"
#include "reduce/reduce.hpp"

namespace smallptcl::inline diagnose {

/// Cuts down the samples, pixels, work-group, depth and spheres of an exact tracer of `scene`. The
/// oracle still knows those bits, so no witness is needed.
void shrink_inputs(const Diagnosis& diagnosis, const Scene& scene, const TryInputs& try_inputs);

}  // namespace smallptcl::inline diagnose
