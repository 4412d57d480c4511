#pragma once

#include <cmath>
#include <cstdint>
#include <tuple>
#include <vector>

#include "image/film.hpp"
#include "scene/layout.hpp"
#include "scene/scene.hpp"

namespace smallptcl::inline scene {

/// How a scene is to be pictured.
struct View {
  std::uint32_t width = 1024, height = 768;
  std::uint32_t seed = 0;
};

/// A scene and view as every tracer reads them; kernels/tracer/layout.cl has the layout.
struct PackedScene {
  layout::Frame frame{};
  std::vector<Row> rows;
  View view;
  double quantum = 1;  ///< the radiance that one unit of a sum stands for

  Region whole_image() const { return {0, 0, view.width, view.height}; }
  /// Whether walking the tree is quicker than trying every ball.
  bool rewards_tree() const { return frame.sphere_end - frame.loose_end > 24; }
  auto fields() { return std::tie(frame, rows, view, quantum); }
};

/// Packs a valid scene, to the same bits on every host.
PackedScene pack(const Scene& scene, const View& view);

/// Rounds to float, and to zero what is too small to matter, so that no denormal is ever read.
inline float narrow(double value) {
  return std::abs(value) < 0x1p-60 ? 0 : static_cast<float>(value);
}

}  // namespace smallptcl::inline scene
