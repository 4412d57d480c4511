// The sums from which compare/pictures.hpp draws its conclusions.
#pragma once

#include <array>
#include <vector>

#include "compare/grid.hpp"
#include "image/image.hpp"

namespace smallptcl::inline compare {

/// One number for the first picture and one for the second.
using PerPicture = std::array<double, 2>;

/// Sums over some pixels of one channel. A difference is the second picture less the first.
struct AreaSums {
  double difference = 0;
  double squared_differences = 0;
  PerPicture brightness{};
  double squared_brightness = 0;
  double estimated_variance = 0;  ///< of `difference`, from how neighbours disagree
  double stored_variance = 0;     ///< of `difference`, by the pictures' own account
  double rounding = 0;            ///< the most that rounding to levels adds to `difference`
  PerPicture clipped{};           ///< pixels at white, each of which may have lost as much again

  AreaSums& operator+=(const AreaSums& other);
};

struct ChannelSums {
  std::vector<AreaSums> cells;
  /// The most by which one pixel of each picture stands out from its neighbours and from the other
  /// picture. A mean may rest on rare samples of this size, and an area may lack them by chance.
  PerPicture spike{};
  PerPicture stored_spike{};  ///< the same, as the largest stored standard error
  /// Whether a lone pixel is white where the other picture is not. It may have been of any
  /// brightness, and so may those that other areas lack by chance.
  std::array<bool, 2> clipped_fireflies{};
  double footprint = 1;   ///< about how many pixels share their noise
  bool periodic = false;  ///< in much of the picture the differences repeat every few pixels
};

/// Whether the picture has a variance, and a usable one at every finite pixel.
bool has_variance(const Image& image);

/// Sums one channel of two pictures of one size, of which both or neither have levels. Values
/// that are not finite in either are left out. If `equally_noisy`, clamping treats both alike.
ChannelSums sum_channel(const Image& first, const Image& second, std::size_t channel,
                        const Grid& grid, bool equally_noisy);

}  // namespace smallptcl::inline compare
