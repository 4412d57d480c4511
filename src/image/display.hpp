#pragma once

#include <cstdint>
#include <string>

#include "image/image.hpp"

namespace smallptcl::inline image {

/// The most stops by which a picture may be made brighter or darker for display.
inline constexpr double max_exposure = 20;

/// smallpt's byte for a linear value: clamped to [0, 1], gamma 2.2, rounded. NaN gives 0.
std::uint8_t display_byte(float linear);

/// Appends the picture's display bytes: red, green and blue for each pixel, from the top row.
void append_display_bytes(const Image& image, std::string& bytes);

}  // namespace smallptcl::inline image
