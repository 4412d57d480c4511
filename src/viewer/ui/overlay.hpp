#pragma once

struct GLFWwindow;

#include "viewer/ui/screen.hpp"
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

// Call these within the overlay's frame.

/// A length that grows with the text.
float ems(float count);

void draw_outline(const std::vector<Spot>& line, const Placement& place);

/// The list of keys. Its close button clears `open`.
void show_keys(bool& open);

}  // namespace smallptcl::inline viewer
