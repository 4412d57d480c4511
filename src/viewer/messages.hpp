// What the window's two threads tell each other.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "viewer/present/presenter.hpp"

namespace smallptcl::inline viewer {

/// A picture to make. Each new one starts from no samples.
struct PictureRequest {
  std::uint64_t serial = 0;
  std::uint64_t setup = 0;  ///< changes with all that can make a sample cost far more
  std::shared_ptr<const Scene> scene;
  View view;
  Method method;
  bool altered = false;  ///< the scene is no longer the one that its name stands for
};

struct ViewRequest {
  PictureRequest order;
  double exposure = 0;   ///< in stops
  bool paused = false;   ///< takes effect between passes
  bool moving = false;   ///< more orders are likely, so a sketch is all that is wanted
  bool marking = false;  ///< compare every sample with the oracle's
  bool touched = false;  ///< the user has changed the picture at some time

  /// What to hand over when the picture is to be finished as soon as it can be.
  ViewRequest holding() const { return {order, exposure, true, false, marking, touched}; }
};

/// Asks for the picture of this request, whatever is ordered before its pass has ended.
struct SaveRequest {
  ViewRequest request;
  std::string path;
};

/// A line for the panel.
struct Notice {
  std::string text;
  bool bad = false;
};

/// A texture that GL has finished writing.
struct FinishedTexture {
  std::uint32_t texture = 0;
  Region picture;            ///< the size that was ordered
  Region part;               ///< of the texture, which stands for it; smaller in a sketch
  std::uint32_t rows = 0;    ///< of that part that have a sample
  std::vector<Texel> marks;  ///< for that part; empty if none is marked
};

struct ViewerStatus {
  double step_seconds = 0;  ///< that the step in hand has taken so far
  std::string path;         ///< empty until one is chosen
  std::vector<std::string> refusals;
  Variant variant;
  std::uint32_t samples = 0;
  double paths_per_second = 0;
  std::size_t marked = 0;
  std::string problem;  ///< a failure or a mismatch
};

}  // namespace smallptcl::inline viewer
