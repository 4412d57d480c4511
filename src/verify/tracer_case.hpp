#pragma once

#include <vector>

#include "scene/pack.hpp"
#include "tracer/variant.hpp"
#include "verify/case.hpp"
#include "verify/tracer_spec.hpp"

namespace smallptcl::inline verify {

struct Workload {
  std::uint32_t width = 0, height = 0, samples = 0;

  double paths() const { return static_cast<double>(width) * height * samples; }
};

/// The pictures that a case may trace, smallest first.
std::vector<Workload> workloads_for(const Variant& variant);

/// The paths in the largest of them that it does trace. Nothing that is measured has a say.
double most_paths(const Variant& variant, const PackedScene& scene, const DeviceInfo& device,
                  Effort effort);

/// The cases share the oracle's films, and must run on one thread.
std::vector<Case> tracer_cases(const std::vector<TracerSpec>& specs);

}  // namespace smallptcl::inline verify
