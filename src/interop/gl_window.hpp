#pragma once

#include <string>

struct GLFWwindow;

namespace smallptcl::inline interop {

/// A GL context as its window system names it.
struct GlHandles {
  enum class System { glx, egl, wgl } system = System::glx;
  void* context = nullptr;
  void* display = nullptr;  ///< with WGL, the device context
};

/// GLFW's connection to the display. One at a time, on the main thread.
class Glfw {
 public:
  /// Throws DriverError (unsupported) if there is no display.
  Glfw();
  Glfw(const Glfw&) = delete;
  Glfw& operator=(const Glfw&) = delete;
  ~Glfw();
};

/// A window, hidden at first, with an OpenGL 3.3 core context. Made and destroyed on the main
/// thread. The constructors throw DriverError (unsupported) if the display has no such context.
class GlWindow {
 public:
  /// Its context becomes current. With `scaled`, it is larger on a monitor of high density.
  GlWindow(const Glfw& glfw, const std::string& title, int width, int height, bool scaled);
  /// A context for another thread, which shares the objects of `sibling`.
  explicit GlWindow(const GlWindow* sibling);
  GlWindow(const GlWindow&) = delete;
  GlWindow& operator=(const GlWindow&) = delete;
  ~GlWindow();

  GLFWwindow* get() const { return window_; }

 private:
  GLFWwindow* window_ = nullptr;
};

/// This thread's current context, as OpenCL must be told of it.
GlHandles current_gl_handles();

/// Such as "llvmpipe (LLVM 15.0.6, 256 bits) by GLX", for the current context.
std::string describe_gl();

}  // namespace smallptcl::inline interop
