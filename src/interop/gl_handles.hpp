#pragma once

#include <string>

namespace smallptcl::inline interop {

/// A GL context as its window system names it.
struct GlHandles {
  enum class System { glx, egl, wgl } system = System::glx;
  void* context = nullptr;
  void* display = nullptr;  ///< with WGL, the device context
};

/// This thread's current context, as OpenCL must be told of it.
GlHandles current_gl_handles();

/// Such as "llvmpipe (LLVM 15.0.6, 256 bits) by GLX", for the current context.
std::string describe_gl();

}  // namespace smallptcl::inline interop
