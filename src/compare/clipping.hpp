// What a display format, which clamps at white and rounds, hides from a comparison.
#pragma once

#include <vector>

#include "image/image.hpp"

namespace smallptcl::inline compare {

/// Clamps and rounds the picture as a file with these levels would, and drops its variance.
/// Values that are not finite stay.
void round_to_levels(Image& image, const Levels& levels);

/// How far rounding to levels can have moved `value`.
double rounding_error(double value, const Levels& levels);

/// What the clamp at white may have cut from the noise of one picture. Noise that is cut darkens
/// the picture, so of two sound renders the noisier looks darker.
struct Clipping {
  /// Whether a lone pixel is white where the other picture is not. It may have been of any
  /// brightness, and so may those that other areas lack by chance.
  bool has_fireflies = false;
  std::vector<bool> doubtful;  ///< for each pixel: white, but not deep in an area white in both
};

/// For one channel of `picture`, beside the same channel of `other`. Both are clamped at 1.
Clipping find_clipping(const Image& picture, const Image& other, std::size_t channel);

}  // namespace smallptcl::inline compare
