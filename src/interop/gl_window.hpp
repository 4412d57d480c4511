#pragma once

#include <string>

struct GLFWwindow;

namespace smallptcl::inline interop {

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

}  // namespace smallptcl::inline interop
