#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "compare/grid.hpp"
#include "image/image.hpp"

namespace smallptcl::inline compare {

/// The shares of the larger value by which two values may lie apart. A gap's *grade* is the number
/// of them that it exceeds.
inline constexpr std::array gap_grades{0.01, 0.1, 0.5, 0.9};

/// For each pixel, the grade by which each of the two pictures is the darker in some channel.
using Shortfalls = std::vector<std::array<std::uint8_t, 2>>;

/// What the pixels that stand out from all their neighbours show of two pictures' noise.
struct NoiseEstimate {
  bool shared = false;            ///< nearly all of them agree, as the same random numbers give
  double shared_spike = 0;        ///< the most by which one that agrees is brighter
  std::array<double, 2> spike{};  ///< the same for each picture's own; infinite if one is clipped
};

/// Two pictures of one size, pixel by pixel. Values that are not finite count as equal to any.
class PixelPairs {
 public:
  /// Both must outlive this.
  PixelPairs(const Image& first, const Image& second);

  Grid grid() const { return {pictures_[0]->width, pictures_[0]->height, 1}; }
  std::size_t pixels() const { return pictures_[0]->pixels(); }
  /// In the brightest channel.
  float brightness(std::size_t side, std::size_t pixel) const;
  bool lit(std::size_t pixel) const { return brightness(0, pixel) + brightness(1, pixel) > 0; }

  Shortfalls shortfalls() const;
  /// Only as far as a pixel also lies outside all that the other picture has round it, which an
  /// edge that is filtered otherwise does not, and noise seldom does.
  Shortfalls shortfalls_beyond_neighbours() const;
  NoiseEstimate estimate_noise() const;
  /// Whether either picture has under half of all that the other has round the pixel, or is
  /// brighter than that by twice `spike`.
  bool is_outlier(std::size_t pixel, double spike) const;

 private:
  struct Range {
    float least = std::numeric_limits<float>::infinity();
    float most = -std::numeric_limits<float>::infinity();

    Range with(float value) const { return {std::min(least, value), std::max(most, value)}; }
  };

  /// Without the pixel itself.
  Range range_round(std::size_t side, std::size_t channel, std::size_t pixel,
                    std::uint32_t reach) const;
  double rounding(double value) const;
  /// 0 unless `low` is the lower by more than rounding.
  std::uint8_t grade(double low, double high) const;
  bool agree(std::size_t pixel) const;

  std::array<const Image*, 2> pictures_;
  double negligible_ = 0;  ///< a gap that no one could see beside the rest of the picture
};

}  // namespace smallptcl::inline compare
