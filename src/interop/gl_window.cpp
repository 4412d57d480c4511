#include "interop/gl_window.hpp"

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include <GLFW/glfw3.h>
#include <glad/gl.h>

#include <array>

#include "util/error.hpp"

namespace smallptcl::inline interop {
namespace {

DriverError glfw_error(std::string_view what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  return {Verdict::unsupported, fmt::format("{} ({})", what, cause ? cause : "no cause given")};
}

GLFWwindow* create(int api, const char* title, int width, int height, GLFWwindow* sibling) {
  glfwWindowHint(GLFW_CONTEXT_CREATION_API, api);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  return glfwCreateWindow(width, height, title, nullptr, sibling);
}

/// Calls a window system's function that takes nothing and gives a handle.
template <class Address>
void* handle_from(Address function) {
  return function == nullptr ? nullptr : reinterpret_cast<void* (*)()>(function)();
}

}  // namespace

Glfw::Glfw() {
  if (glfwInit() != GLFW_TRUE) throw glfw_error("there is no display");
}

Glfw::~Glfw() { glfwTerminate(); }

GlWindow::GlWindow(const Glfw&, const std::string& title, int width, int height, bool scaled) {
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, scaled ? GLFW_TRUE : GLFW_FALSE);
  for (const int api : {GLFW_NATIVE_CONTEXT_API, GLFW_EGL_CONTEXT_API}) {
    if (window_ == nullptr) window_ = create(api, title.c_str(), width, height, nullptr);
  }
  if (window_ == nullptr) throw glfw_error("the display has no OpenGL 3.3");
  glfwMakeContextCurrent(window_);
  if (gladLoadGL(glfwGetProcAddress) == 0) throw glfw_error("OpenGL's functions cannot be loaded");
}

GlWindow::GlWindow(const GlWindow* sibling)
    : window_(create(glfwGetWindowAttrib(sibling->get(), GLFW_CONTEXT_CREATION_API), "", 1, 1,
                     sibling->get())) {
  if (window_ == nullptr) throw glfw_error("the display gives no second OpenGL context");
}

GlWindow::~GlWindow() { glfwDestroyWindow(window_); }

GlHandles current_gl_handles() {
  const auto from_glfw = [](const char* name) { return handle_from(glfwGetProcAddress(name)); };
#ifdef _WIN32
  const auto from_egl = [](const char* name) {
    const HMODULE egl = GetModuleHandleA("libEGL.dll");
    return egl ? handle_from(reinterpret_cast<void*>(GetProcAddress(egl, name))) : nullptr;
  };
#else
  // GLFW does not say whether "native" meant EGL, as on Wayland, and GLX hands out a stub for any
  // name at all. So EGL's own library is asked, if it has been loaded.
  const auto from_egl = [](const char* name) {
    void* const egl = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_NOLOAD);
    return egl ? handle_from(dlsym(egl, name)) : nullptr;
  };
#endif
  if (void* const context = from_egl("eglGetCurrentContext")) {
    return {GlHandles::System::egl, context, from_egl("eglGetCurrentDisplay")};
  }
#ifdef _WIN32
  return {GlHandles::System::wgl, from_glfw("wglGetCurrentContext"), from_glfw("wglGetCurrentDC")};
#else
  return {GlHandles::System::glx, from_glfw("glXGetCurrentContext"),
          from_glfw("glXGetCurrentDisplay")};
#endif
}

std::string describe_gl() {
  constexpr std::array systems{"GLX", "EGL", "WGL"};
  return fmt::format("{} by {}", reinterpret_cast<const char*>(glGetString(GL_RENDERER)),
                     systems.at(static_cast<std::size_t>(current_gl_handles().system)));
}

}  // namespace smallptcl::inline interop
