#include "compare/pixel_pairs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "image/each_pixel.hpp"

namespace smallptcl::inline compare {
namespace {

constexpr double agreement = 2e-3;   // above the rounding of half floats
constexpr double roughness = 0.03;   // independent noise this strong seldom agrees by chance
constexpr std::uint8_t by_half = 3;  // as a grade
constexpr std::size_t fewest_rough_pixels = 16;

}  // namespace

PixelPairs::PixelPairs(const Image& first, const Image& second) : pictures_{&first, &second} {
  for (std::size_t pixel = 0; pixel < pixels(); ++pixel) {
    negligible_ += std::min(brightness(0, pixel), brightness(1, pixel));
  }
  negligible_ *= 1e-3 / static_cast<double>(pixels());
}

float PixelPairs::brightness(std::size_t side, std::size_t pixel) const {
  float most = 0;
  for (const std::vector<float>& plane : pictures_[side]->mean) {
    if (std::isfinite(plane[pixel])) most = std::max(most, plane[pixel]);
  }
  return most;
}

PixelPairs::Range PixelPairs::range_round(std::size_t side, std::size_t channel, std::size_t pixel,
                                          std::uint32_t reach) const {
  const std::vector<float>& plane = pictures_[side]->mean[channel];
  Range range;
  grid().for_each_neighbour(pixel, reach, [&](auto near) { range = range.with(plane[near]); });
  return range;
}

double PixelPairs::rounding(double value) const {
  double error = 0;
  for (const Image* picture : pictures_) {
    if (picture->levels) error += picture->levels->rounding_error(value);
  }
  return error;
}

std::uint8_t PixelPairs::grade(double low, double high) const {
  const double size = std::max(std::abs(low), std::abs(high));
  double gap = high - low - negligible_;
  if (!(gap > gap_grades[0] * size)) return 0;
  gap -= rounding(size);
  return static_cast<std::uint8_t>(
      std::ranges::count_if(gap_grades, [&](double share) { return gap > share * size; }));
}

bool PixelPairs::agree(std::size_t pixel) const {
  const bool same_levels = pictures_[0]->levels == pictures_[1]->levels;
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const double one = pictures_[0]->mean[channel][pixel];
    const double other = pictures_[1]->mean[channel][pixel];
    const double size = std::max(std::abs(one), std::abs(other));
    if (std::abs(one - other) > agreement * size + (same_levels ? 0 : rounding(size))) return false;
  }
  return true;
}

Shortfalls PixelPairs::shortfalls() const {
  Shortfalls grades(pixels());
  for_each_pixel(pixels(), [&](std::size_t pixel) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      for (std::size_t side = 0; side < 2; ++side) {
        grades[pixel][side] =
            std::max(grades[pixel][side], grade(pictures_[side]->mean[channel][pixel],
                                                pictures_[1 - side]->mean[channel][pixel]));
      }
    }
  });
  return grades;
}

Shortfalls PixelPairs::shortfalls_beyond_neighbours() const {
  Shortfalls grades(pixels());
  for_each_pixel(pixels(), [&](std::size_t pixel) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const std::array values{pictures_[0]->mean[channel][pixel],
                              pictures_[1]->mean[channel][pixel]};
      if (values[0] == values[1]) continue;
      const std::size_t dark = values[0] < values[1] ? 0 : 1;
      const float least = range_round(1 - dark, channel, pixel, 1).with(values[1 - dark]).least;
      const float most = range_round(dark, channel, pixel, 1).with(values[dark]).most;
      grades[pixel][dark] = std::max(
          {grades[pixel][dark], grade(values[dark], least), grade(most, values[1 - dark])});
    }
  });
  return grades;
}

NoiseEstimate PixelPairs::estimate_noise() const {
  NoiseEstimate sums;
  std::size_t rough = 0;
  std::size_t agreeing = 0;
  std::vector<float> surroundings(pixels());
  for (std::size_t side = 0; side < 2; ++side) {
    // The brightest neighbour of each pixel that stands out from it; else -1.
    for_each_pixel(pixels(), [&](std::size_t pixel) {
      const double value = brightness(side, pixel);
      float around = 0;
      grid().for_each_neighbour(pixel, 1, [&](std::size_t neighbour) {
        around = std::max(around, brightness(side, neighbour));
      });
      const bool smooth = value - around <= roughness * value || grade(around, value) == 0;
      surroundings[pixel] = smooth ? -1 : around;
    });
    for (std::size_t pixel = 0; pixel < pixels(); ++pixel) {
      const double around = surroundings[pixel];
      if (around < 0) continue;
      const double value = brightness(side, pixel);
      const bool clipped = pictures_[side]->levels && value >= 1;
      const bool agrees = agree(pixel);
      double& spike = agrees ? sums.shared_spike : sums.spike[side];
      spike = clipped ? std::numeric_limits<double>::infinity() : std::max(spike, value - around);
      if (clipped && agrees && around > 0) continue;  // small lamps do, under any noise
      ++rough;
      agreeing += agrees ? 1 : 0;
    }
  }
  sums.shared = agreeing >= 2 * fewest_rough_pixels && 4 * agreeing >= 3 * rough;
  return sums;
}

bool PixelPairs::is_outlier(std::size_t pixel, double spike) const {
  for (std::size_t side = 0; side < 2; ++side) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const double value = pictures_[side]->mean[channel][pixel];
      const auto [least, most] = range_round(1 - side, channel, pixel, 2);
      if (grade(value, least) >= by_half) return true;
      if (grade(most, value) >= by_half && value - most > 2 * spike) return true;
    }
  }
  return false;
}

}  // namespace smallptcl::inline compare
