#include "interop/tone.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "image/display.hpp"
#include "image/each_pixel.hpp"

namespace smallptcl::inline interop {

Tone::Tone(double quantum, double stops) : gain_(quantum * std::exp2(stops)) {
  // No path is brighter, and this times the most samples still fits 64 bits.
  constexpr double brightest = 0x1p40 - 1;
  for (std::size_t level = 1; level < least_means_.size(); ++level) {
    const double linear = std::pow((static_cast<double>(level) - 0.5) / 255, display_gamma);
    least_means_[level] =
        static_cast<std::uint64_t>(std::clamp(std::ceil(linear / gain_), 1.0, brightest));
  }
}

std::uint32_t Tone::level_of(std::uint64_t sum, std::uint64_t count, double brightness) const {
  // The guess is nearly always right, which makes this far quicker than the kernel's search.
  const double linear = std::min(static_cast<double>(sum) * brightness, 1.0);
  std::uint32_t level = display_byte(static_cast<float>(linear));
  while (level < 255 && sum >= least_means_[level + 1] * count) ++level;
  while (sum < least_means_[level] * count) --level;
  return level;
}

std::vector<Texel> Tone::make_texels(std::span<const Tally> tallies) const {
  std::vector<Texel> texels(tallies.size(), 0xff000000);
  for_each_pixel(tallies.size(), [&](std::size_t pixel) {
    const Tally& tally = tallies[pixel];
    if (tally.count == 0) return;
    const double brightness = gain_ / tally.count;
    for (std::size_t channel = 0; channel < 3; ++channel) {
      texels[pixel] |= level_of(tally.sum[channel], tally.count, brightness) << 8 * channel;
    }
  });
  return texels;
}

std::string wrong_texels(std::span<const Texel> expected, std::span<const Texel> actual,
                         std::uint32_t width) {
  std::size_t count = 0;
  std::size_t first = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (expected[i] != actual[i] && count++ == 0) first = i;
  }
  if (count == 0) return {};
  return fmt::format("{} of {} texels are wrong; ({}, {}) is 0x{:08x} (ABGR), not 0x{:08x}", count,
                     expected.size(), first % width, first / width, actual[first], expected[first]);
}

}  // namespace smallptcl::inline interop
