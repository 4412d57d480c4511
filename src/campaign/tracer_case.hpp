#pragma once

#include <vector>

#include "campaign/case.hpp"
#include "campaign/tracer_spec.hpp"
#include "program/variant.hpp"

namespace smallptcl {

struct Workload {
  std::uint32_t width = 0, height = 0, samples = 0;

  double paths() const { return static_cast<double>(width) * height * samples; }
};

/// The pictures that a case traces, smallest first. It judges each, and goes on to the next only
/// if the device is quick enough for it.
std::vector<Workload> workloads_for(const Variant& variant);

/// The cases share the oracle's films, and must run on one thread.
std::vector<Case> tracer_cases(const std::vector<TracerSpec>& specs);

}  // namespace smallptcl
