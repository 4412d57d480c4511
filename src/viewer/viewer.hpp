// The window, as the command line sees it.
#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <string>

#include "render/render.hpp"
#include "viewer/messages.hpp"

namespace smallptcl::inline viewer {

/// What stood in the window when it closed.
struct ViewerOutcome {
  std::optional<Rendering> rendering;  ///< none if not one pass was finished
  std::string texels;                  ///< the hash of its texture, if that showed the rendering
  std::string speed;                   ///< a line on the sample rate and the cost of a frame
  /// The driver's first fault in any picture, or else what had stopped the tracing, if anything.
  std::exception_ptr failure;
};

/// What the user has done, beyond what the scene shows.
struct SessionHistory {
  bool touched = false, altered = false, unsaved_edits = false;
};

/// Hears what belongs on the terminal, from either of the window's threads.
struct ViewerListener {
  std::function<void(Presentation)> presenting;
  std::function<void(const std::string&)> tell;
  /// The window has been closed, and a driver has hung in this process. Its thread cannot be
  /// joined, so this must end the program.
  std::function<void(const ViewerOutcome&, const DriverError& hang)> hung;
  /// Hears of the picture several times a minute, if it is to be saved.
  std::function<void(Rendering)> on_update;
  /// These hear of what a crash must not lose: each change that has come to rest, and each
  /// checkpoint that is right.
  std::function<void(const ViewRequest&, const SessionHistory&)> on_session = [](auto&, auto&) {};
  std::function<void(const RenderSetup&, const Film&)> on_film = [](auto&, auto&) {};
};

struct ViewerSettings {
  std::optional<Device> device;  ///< none for the host
  Scene scene;
  View view;
  Method method;
  std::optional<Presentation> forced_path;
  std::uint32_t goal = 0;      ///< samples per pixel at which the window closes; 0 for never
  bool keeps_picture = false;  ///< the caller will save the last picture
  bool with_variance = false;
  double timeout = 0;   ///< seconds after which a build or a step is a hang
  double exposure = 0;  ///< in stops, until the user changes it
  ViewerListener listener;

  // What is left of a window that has crashed.
  std::string crash;
  Presentation first_path = Presentation::texture;
  SessionHistory history;
  Film film;

  DeviceInfo device_info() const { return device ? device->info : DeviceInfo{.name = "host"}; }
  /// Whether the picture keeps its size, and is scaled to fit the window.
  bool fixed_size() const { return goal > 0 || keeps_picture; }
};

/// Shows the scene until the user closes the window or the goal is reached. Throws bad_input if
/// there is no display, or the picture is too large for it.
ViewerOutcome run_viewer(const ViewerSettings& settings);

}  // namespace smallptcl::inline viewer
