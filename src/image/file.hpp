#pragma once

#include <string>
#include <string_view>

#include "image/display.hpp"
#include "image/image.hpp"

namespace smallptcl::inline image {

/// Throws bad_input unless `path` ends in .png, .ppm, .pfm or .exr, in any letter case, and can be
/// written. Every format takes every size within util/limits.hpp.
void require_image_path(const std::string& path);

/// Writes the picture, whole or not at all, in the format that the extension names. PNG and PPM
/// hold display bytes, PFM and EXR linear floats; PNG and EXR keep the notes, and EXR the variance.
/// Beyond the picture it needs at most 12 bytes a pixel, or for EXR twice the picture's own.
/// An `exposure`, in stops, brightens PNG and PPM only, and takes a copy of the picture.
void save_image(const Image& image, const std::string& path, double exposure = 0);

/// Reads a picture from any renderer. Grey fills all three channels, alpha is dropped, and display
/// levels become linear by the curve that a PNG names, or else by gamma 2.2. Throws bad_input.
Image load_image(const std::string& path);

/// As load_image(), from a file's bytes, whose first few tell the format.
Image decode_image(std::string_view bytes);

/// The bytes of the PNG file that save_image() would write.
std::string encode_png(const Image& image);

}  // namespace smallptcl::inline image
