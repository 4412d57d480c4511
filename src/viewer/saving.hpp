// Saving from the panel. Nothing here replaces a file: a name that is taken gets a number.
#pragma once

#include <string>

#include "image/image.hpp"
#include "scene/scene.hpp"

namespace smallptcl::inline viewer {

/// `path` if nothing has that name, or else the first such of "name-2.ext", "name-3.ext", ...
std::string unused_name(const std::string& path);

/// A file in the working folder that is named after the scene.
std::string default_name(const Scene& scene, const std::string& extension);

/// Both return the name that they used, and throw bad_input. PNG and PPM get the exposure, so that
/// they look like the window; the linear formats do not.
std::string save_picture(const Image& image, double exposure, const std::string& path);
std::string save_scene(const Scene& scene, const std::string& path);

}  // namespace smallptcl::inline viewer
