#pragma once

#include <functional>
#include <string>

namespace smallptcl::inline opencl {

/// Such as "CL_INVALID_VALUE (-30)".
std::string error_name(int code);

/// Runs `work`, and turns an exception of the OpenCL bindings into a DriverError.
void translate_errors(const std::function<void()>& work);

}  // namespace smallptcl::inline opencl
