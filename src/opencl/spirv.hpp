// OpenCL C to SPIR-V, by the machine's Clang and Khronos' translator.
#pragma once

#include <string>

#include "opencl/capabilities.hpp"

namespace smallptcl::inline opencl {

/// What the machine lacks for to_spirv(), and how to get it.
Lack lack_of_spirv_tools();

/// A validated module that uses only what the device claims. Clang does not optimise it. Throws
/// DriverError: `unsupported` without the tools, and `inconclusive` if one of them fails.
std::string to_spirv(const std::string& unit, const std::string& options, const DeviceInfo& device);

}  // namespace smallptcl::inline opencl
