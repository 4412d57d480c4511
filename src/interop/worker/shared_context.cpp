#include "interop/worker/shared_context.hpp"

#include <algorithm>
#include <array>

#include "opencl/errors.hpp"

namespace smallptcl::inline interop {
namespace {

using GlQuery = decltype(&::clGetGLContextInfoKHR);

cl_platform_id platform_of(const cl::Device& device) {
  return cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>())();
}

GlQuery gl_query(const cl::Device& device) {
  return reinterpret_cast<GlQuery>(
      clGetExtensionFunctionAddressForPlatform(platform_of(device), "clGetGLContextInfoKHR"));
}

}  // namespace

std::vector<cl_context_properties> sharing_properties(const cl::Device& device,
                                                      const GlHandles& handles) {
  constexpr std::array<cl_context_properties, 3> display_keys{CL_GLX_DISPLAY_KHR,
                                                              CL_EGL_DISPLAY_KHR, CL_WGL_HDC_KHR};
  const auto value = [](void* handle) { return reinterpret_cast<cl_context_properties>(handle); };
  return {CL_GL_CONTEXT_KHR,
          value(handles.context),
          display_keys.at(static_cast<std::size_t>(handles.system)),
          value(handles.display),
          CL_CONTEXT_PLATFORM,
          value(platform_of(device)),
          0};
}

void require_sharing_entries() {
  for (const char* name : {"clCreateFromGLTexture", "clCreateFromGLBuffer",
                           "clEnqueueAcquireGLObjects", "clEnqueueReleaseGLObjects"}) {
    opencl_entry(name);
  }
}

bool can_query_gl(const cl::Device& device) { return gl_query(device) != nullptr; }

GlAnswer ask_about_gl(const cl::Device& device, const GlHandles& handles) {
  const GlQuery query = gl_query(device);
  if (query == nullptr) return {false, "there is no clGetGLContextInfoKHR to ask why"};
  std::vector<cl_device_id> named;
  cl_int error = CL_SUCCESS;
  for (const cl_gl_context_info question :
       {CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, CL_DEVICES_FOR_GL_CONTEXT_KHR}) {
    std::array<cl_device_id, 64> devices{};
    std::size_t bytes = sizeof devices;
    const cl_int status = query(sharing_properties(device, handles).data(), question, bytes,
                                static_cast<void*>(devices.data()), &bytes);
    if (status == CL_SUCCESS) {
      const std::size_t count = std::min(bytes / sizeof(cl_device_id), devices.size());
      named.insert(named.end(), devices.begin(), devices.begin() + count);
    } else {
      error = status;
    }
  }
  std::erase(named, nullptr);
  if (std::ranges::count(named, device()) > 0) {
    return {true, "clGetGLContextInfoKHR names this device for the OpenGL context"};
  }
  if (!named.empty()) {
    return {false, "clGetGLContextInfoKHR names another device for the OpenGL context"};
  }
  if (error != CL_SUCCESS) return {false, "clGetGLContextInfoKHR gave " + error_name(error)};
  return {false, "clGetGLContextInfoKHR names no device for the OpenGL context"};
}

}  // namespace smallptcl::inline interop
