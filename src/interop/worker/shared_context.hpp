// Asking a driver for a context that shares with GL, and asking why it refuses.
#pragma once

#include <string>
#include <vector>

#include "interop/gl_handles.hpp"
#include "opencl/api.hpp"

namespace smallptcl::inline interop {

/// The list with which clCreateContext shares that context's objects.
std::vector<cl_context_properties> sharing_properties(const cl::Device& device,
                                                      const GlHandles& handles);

/// Throws DriverError (unsupported) if the ICD loader lacks a function that sharing calls.
void require_sharing_entries();

/// Whether the driver offers clGetGLContextInfoKHR. Sharing works without it.
bool can_query_gl(const cl::Device& device);

/// What that function says of a GL context.
struct GlAnswer {
  bool names_device = false;  ///< as one that can share with the context
  std::string text;           ///< the answer, or why there is none, for a message
};
GlAnswer ask_about_gl(const cl::Device& device, const GlHandles& handles);

}  // namespace smallptcl::inline interop
