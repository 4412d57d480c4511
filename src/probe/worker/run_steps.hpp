#pragma once

#include <span>
#include <string>
#include <vector>

#include "opencl/context.hpp"
#include "probe/probe.hpp"

namespace smallptcl::inline probe {

/// Runs a probe's steps on queues of their own. Gives the final contents of each memory that has
/// expected values, with its guard bands, and an empty string for each other.
/// Throws DriverError: `unsupported` for work-groups, local memory or image formats that the device
/// does not offer. Throws bad_input, as "LINE: cause", for the wrong number of arguments.
std::vector<std::string> run_steps(const DeviceContext& device,
                                   std::span<const cl::Program> programs,
                                   std::span<const ProbeMemory> memory,
                                   std::span<const ProbeStep> steps, bool out_of_order);

}  // namespace smallptcl::inline probe
