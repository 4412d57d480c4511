#pragma once

#include "opencl/context.hpp"

namespace smallptcl::inline opencl {

/// The ranges of clEnqueueNDRangeKernel.
struct LaunchRanges {
  cl::NDRange offset, global, local;
};

/// After a launch has given `error`: whether the kernel merely needs more registers or memory than
/// the device has for a group of that size, as the specification allows. That is so if the error
/// says so, comes again, and does not come for a smaller group.
///
/// No kernel runs. The trial launches stay queued for ever, so the process should end soon.
bool needs_smaller_groups(const cl::Error& error, const DeviceContext& device,
                          const cl::Kernel& kernel, const LaunchRanges& ranges);

}  // namespace smallptcl::inline opencl
