// All that the commands need of the viewer, which a build may leave out.
#pragma once

#include <functional>
#include <string>

#include "cli/choices.hpp"
#include "render/render.hpp"

namespace smallptcl::inline cli {

/// What the command line asks of the window.
struct WindowRequest {
  const Scene& scene;
  const PictureChoice& picture;
  const DeviceChoice& device;
  std::string present;
  std::uint32_t samples = 0;  ///< 0 for no end
  bool has_outputs = false, with_variance = false;
  double timeout = 0;  ///< seconds
  double exposure = 0;
  std::function<void(Rendering)> on_update;  ///< hears of the picture while it grows
};

/// Runs the window, and hands its last picture, if it has one, to `conclude`. Then throws whatever
/// had stopped the tracing. Throws bad_input if the program was built without a window.
void show_window(const WindowRequest& request,
                 const std::function<void(const Rendering&)>& conclude);

}  // namespace smallptcl::inline cli
