#include "interop/gl_handles.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <glad/gl.h>

#include <array>

namespace smallptcl::inline interop {
namespace {

/// Calls a window system's function that takes nothing and gives a handle.
template <class Address>
void* handle_from(Address function) {
  return function == nullptr ? nullptr : reinterpret_cast<void* (*)()>(function)();
}

}  // namespace

#ifdef _WIN32
GlHandles current_gl_handles() {
  // These are the system's functions, for which a driver's wglGetProcAddress need not give null.
  const auto from_wgl = [](const char* name) {
    return handle_from(
        reinterpret_cast<void*>(GetProcAddress(GetModuleHandleA("opengl32.dll"), name)));
  };
  if (void* const context = from_wgl("wglGetCurrentContext")) {
    return {GlHandles::System::wgl, context, from_wgl("wglGetCurrentDC")};
  }
  const auto from_egl = [](const char* name) { return handle_from(glfwGetProcAddress(name)); };
  return {GlHandles::System::egl, from_egl("eglGetCurrentContext"),
          from_egl("eglGetCurrentDisplay")};
}
#else
GlHandles current_gl_handles() {
  // GLFW does not say whether "native" meant EGL, as on Wayland, and GLX hands out a stub for any
  // name at all. So EGL's own library is asked, if it has been loaded.
  const auto from_egl = [](const char* name) {
    void* const egl = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_NOLOAD);
    return egl ? handle_from(dlsym(egl, name)) : nullptr;
  };
  if (void* const context = from_egl("eglGetCurrentContext")) {
    return {GlHandles::System::egl, context, from_egl("eglGetCurrentDisplay")};
  }
  const auto from_glx = [](const char* name) { return handle_from(glfwGetProcAddress(name)); };
  return {GlHandles::System::glx, from_glx("glXGetCurrentContext"),
          from_glx("glXGetCurrentDisplay")};
}
#endif

std::string describe_gl() {
  constexpr std::array systems{"GLX", "EGL", "WGL"};
  return fmt::format("{} by {}", reinterpret_cast<const char*>(glGetString(GL_RENDERER)),
                     systems.at(static_cast<std::size_t>(current_gl_handles().system)));
}

}  // namespace smallptcl::inline interop
