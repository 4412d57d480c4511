// Optional parts of OpenCL by name, as probes and the tracer's choices ask for them.
#pragma once

#include <string>
#include <string_view>

#include "opencl/capabilities.hpp"

namespace smallptcl::inline opencl {

/// Whether a probe's `@needs` takes this word.
bool is_need(std::string_view word);

/// What the device lacks of that. It also takes "round-to-nearest", and "-cl-std=CL1.2" for just
/// that version of the language.
Lack lack_of(const std::string& need, const DeviceInfo& device);

/// The version of OpenCL C, 2.0 or later, below which the need makes no sense; otherwise empty.
std::string least_c_for(std::string_view need);

}  // namespace smallptcl::inline opencl
