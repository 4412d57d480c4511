#pragma once

struct GLFWwindow;

namespace smallptcl::inline viewer {

/// Dear ImGui on a window, at the size that the window's monitor asks for.
class Overlay {
 public:
  explicit Overlay(GLFWwindow* window);
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;
  ~Overlay();

  /// Widgets go between these two calls.
  void begin_frame();
  void draw();

  bool wants_mouse() const;
  bool wants_keys() const;

 private:
  void set_scale(float scale, float pixels_per_unit);

  GLFWwindow* window_;
  float scale_ = 0;
};

/// A length that grows with the text. Call it within the overlay's frame.
float ems(float count);

}  // namespace smallptcl::inline viewer
