#pragma once

#include "opencl/context.hpp"
#include "tracer/job.hpp"

namespace smallptcl::inline render {

/// A driver chooses the accuracy and the range of its native functions, so a picture that they
/// spoil is no fault of its own. For a job with math=native, this measures them, and throws
/// DriverError (unsupported) if they are too coarse for the tracer. May throw cl::Error.
void require_fine_native_functions(const DeviceContext& device, const Job& job);

}  // namespace smallptcl::inline render
