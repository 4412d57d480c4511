#include "interop/gl_window.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

#include <GLFW/glfw3.h>
#include <glad/gl.h>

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

}  // namespace

Glfw::Glfw() {
#ifdef _WIN32
  // GLFW would unload this at its end, when Wine may still have a thread in it.
  LoadLibraryExA("xinput1_4.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
#endif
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

}  // namespace smallptcl::inline interop
