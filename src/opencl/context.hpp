#pragma once

#include "opencl/api.hpp"
#include "opencl/capabilities.hpp"

namespace smallptcl::inline opencl {

/// One device, ready for use.
struct DeviceContext {
  /// `properties` is a list for clCreateContext that ends in 0, or null.
  explicit DeviceContext(cl::Device chosen, const cl_context_properties* properties = nullptr);

  cl::Device device;
  DeviceInfo info;
  cl::Context context;
};

}  // namespace smallptcl::inline opencl
