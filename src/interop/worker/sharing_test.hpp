// Finds out whether a driver shares with GL by trying it, in a worker of its own.
#pragma once

#include "worker/result.hpp"
#include "worker/worker.hpp"

namespace smallptcl::inline interop {

/// How a known pattern gets from OpenCL into a GL texture.
enum class Route { kernel_to_texture, kernel_to_buffer, write_image };

/// The stages of a trial, in order.
enum class Stage {
  opengl,
  driver,
  entry_points,
  context,
  create,
  build,
  acquire,
  write,
  release,
  texels,
  clean_up
};

/// What an error, crash or hang at that stage says of the driver. It has `promised` to share if it
/// advertises the extension, or names the device for the GL context.
Verdict verdict_at(Stage stage, Verdict error, bool promised);

/// Writes two patterns by the route and reads each back through GL. The result's log has a line
/// for each stage. `seconds` bounds each stage.
Result try_sharing(const Device& device, Route route, double seconds);

}  // namespace smallptcl::inline interop
