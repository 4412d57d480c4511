#include "compare/bitwise.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "compare/colours.hpp"
#include "util/text.hpp"

namespace smallptcl::inline compare {
namespace {

std::uint64_t largest_gap(const Tally& expected, const Tally& actual) {
  std::uint64_t gap = 0;
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const auto [low, high] = std::minmax(expected.sum[channel], actual.sum[channel]);
    gap = std::max(gap, high - low);
  }
  return gap;
}

}  // namespace

std::string FilmDifference::describe() const {
  if (same()) return fmt::format("all {} pixels have the expected bits", pixels);
  std::vector<std::string> kinds;
  if (wrong_sums > 0) {
    kinds.push_back(fmt::format("{} in radiance, by up to {:.3g}", wrong_sums, largest_error));
  }
  if (wrong_counts > 0) kinds.push_back(fmt::format("{} only in sample count", wrong_counts));
  if (wrong_trails > 0) kinds.push_back(fmt::format("{} only in path digest", wrong_trails));
  const double share = static_cast<double>(wrong_pixels()) / static_cast<double>(pixels);
  return fmt::format("{} of {} pixels differ ({:.3g}%): {}; the first is at ({}, {})",
                     wrong_pixels(), pixels, 100 * share, join(kinds, "; "), first_x, first_y);
}

void require_comparable(const Film& expected, const Film& actual) {
  const std::size_t pixels = expected.region.pixels();
  if (expected.region != actual.region || expected.samples != actual.samples ||
      expected.quantum != actual.quantum || expected.pixels.size() != pixels ||
      actual.pixels.size() != pixels) {
    throw std::invalid_argument("the films differ in region, quantum or number of samples");
  }
  if (pixels == 0 || expected.samples == 0) throw std::invalid_argument("the films are empty");
}

FilmDifference compare_bits(const Film& expected, const Film& actual) {
  require_comparable(expected, actual);
  const Region& region = expected.region;
  FilmDifference difference{.pixels = region.pixels()};
  for (std::size_t pixel = 0; pixel < difference.pixels; ++pixel) {
    const Tally& wanted = expected.pixels[pixel];
    const Tally& found = actual.pixels[pixel];
    if (wanted == found) continue;
    if (difference.same()) {
      difference.first_x = region.x + static_cast<std::uint32_t>(pixel % region.width);
      difference.first_y = region.y + static_cast<std::uint32_t>(pixel / region.width);
      difference.first_expected = wanted;
      difference.first_actual = found;
    }
    if (wanted.sum != found.sum) {
      ++difference.wrong_sums;
    } else if (wanted.count != found.count) {
      ++difference.wrong_counts;
    } else {
      ++difference.wrong_trails;
    }
    difference.largest_quanta = std::max(difference.largest_quanta, largest_gap(wanted, found));
  }
  difference.largest_error =
      static_cast<double>(difference.largest_quanta) * expected.quantum / expected.samples;
  return difference;
}

Image difference_image(const Film& expected, const Film& actual) {
  require_comparable(expected, actual);
  Image image = backdrop(to_image(expected));
  for (std::size_t pixel = 0; pixel < image.pixels(); ++pixel) {
    const Tally& wanted = expected.pixels[pixel];
    const Tally& found = actual.pixels[pixel];
    if (wanted.sum != found.sum) {
      const auto whole = std::max(std::ranges::max(wanted.sum), std::ranges::max(found.sum));
      const auto gap = static_cast<double>(largest_gap(wanted, found));
      paint(image, pixel, error_colour(gap / static_cast<double>(whole)));
    } else if (wanted.count != found.count) {
      paint(image, pixel, magenta);
    } else if (wanted.trail != found.trail) {
      paint(image, pixel, cyan);
    }
  }
  return image;
}

}  // namespace smallptcl::inline compare
