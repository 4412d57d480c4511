// On a sharing path the driver runs in the window's process, and its crash ends that. So the window
// runs in a child, which leaves its scene and its film where the parent still has them.
#pragma once

#include <functional>

#include "viewer/viewer.hpp"

namespace smallptcl::inline viewer {

/// Prints and saves a window's last picture.
using Conclude = std::function<void(const Rendering&)>;

/// Returns only in a child process, which is to open the window with the `settings` as they are
/// then. If that crashes on a sharing path that was not forced, it returns again in a new child,
/// one path down and with the scene and the film of the last. Otherwise the parent saves any edits,
/// gives the last picture to `conclude`, and throws. When a child ends by itself, so does the
/// parent.
void guard_against_crashes(ViewerSettings& settings, const Conclude& conclude);

}  // namespace smallptcl::inline viewer
