// The colours of difference images and heat maps, in linear light.
#pragma once

#include <array>

#include "image/image.hpp"

namespace smallptcl::inline compare {

using Colour = std::array<float, 3>;

inline constexpr std::array channel_names{"red", "green", "blue"};

inline constexpr Colour magenta{1, 0, 1};
inline constexpr Colour cyan{0, 1, 1};

/// The picture in dark grey, to show where the marks painted on it lie.
Image backdrop(const Image& picture);

/// From yellow for a relative error of a millionth or less, to red for 1 or more.
Colour error_colour(double relative_error);

void paint(Image& image, std::size_t pixel, const Colour& colour);

}  // namespace smallptcl::inline compare
