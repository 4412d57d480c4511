#pragma once

#include <memory>

#include "viewer/messages.hpp"
#include "viewer/ui/navigation.hpp"

namespace smallptcl::inline viewer {

/// Where the picture lies in a window: as large as fits, in the middle.
struct Placement {
  Placement(double window_width, double window_height, std::uint32_t picture_width,
            std::uint32_t picture_height);

  Spot spot_at(double x, double y) const {
    return {(x - centre_x) / height, (centre_y - y) / height};
  }

  double centre_x, centre_y, height, width;
};

/// The main thread's own copy of the picture, which it can draw at any time.
class Screen {
 public:
  Screen();
  ~Screen();

  /// Paints a frame over the picture, and waits until GL is done with the frame's texture.
  void absorb(const FinishedTexture& frame);
  /// Fills the window's framebuffer, which has that size.
  void draw(int width, int height) const;

 private:
  std::uint32_t program_ = 0, vertex_array_ = 0, framebuffer_ = 0;
  std::unique_ptr<Texture> picture_, marks_;
};

}  // namespace smallptcl::inline viewer
