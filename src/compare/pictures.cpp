#include "compare/pictures.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "compare/channel_sums.hpp"
#include "compare/colours.hpp"
#include "image/each_pixel.hpp"

namespace smallptcl::inline compare {
namespace {

constexpr double false_alarm_risk = 1e-4;
constexpr double tolerance = 1e-3;  // above the rounding of half floats
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::size_t fewest_pixels = 16;

double relative_bias(const AreaSums& sums) {
  return sums.difference == 0 ? 0 : sums.difference / sums.brightness[0];
}

/// How far one area's sums may go by chance.
struct Tolerances {
  const AreaSums& sums;
  const ChannelSums& totals;
  bool stored;      ///< both pictures have a variance
  double surprise;  ///< the logarithm of one over this test's risk

  /// The stored figures overstate the noise of renders that share random numbers, and the estimated
  /// ones take a sharp defect for noise.
  double least(double estimated, double from_file) const {
    return stored ? std::min(estimated, from_file) : estimated;
  }
  double variance() const { return least(sums.estimated_variance, sums.stored_variance); }
  std::size_t darker() const { return sums.difference > 0 ? 0 : 1; }

  double spike(std::size_t picture) const {
    return least(totals.spike[picture], totals.stored_spike[picture]);
  }

  /// Bernstein's bound. Radiance has no long tail downwards, so a picture looks darker by chance
  /// mainly for want of its own rare bright samples. The other's show in the variance, except that
  /// a stored one misses those that fall evenly on both halves of a pixel's samples.
  double shortfall(std::size_t picture) const {
    const double hidden = stored ? spike(1 - picture) / 3 : 0;
    return std::sqrt(2 * surprise * variance()) + surprise * std::max(spike(picture), hidden) +
           tolerance * std::max(sums.brightness[0], sums.brightness[1]) + sums.rounding;
  }
  double clipping(std::size_t picture) const {
    return totals.clipped_fireflies[picture] ? infinity : sums.clipped[picture];
  }
  /// For the sum of squared differences, whose mean is the stored variance.
  double scatter() const {
    const double largest = std::max(totals.stored_spike[0], totals.stored_spike[1]);
    return 4 * (sums.stored_variance + surprise * largest * largest) +
           tolerance * tolerance * sums.squared_brightness;
  }

  /// How many times over its limit the area is, under one reading of the difference.
  double excess(Likeness kind) const {
    if (sums.squared_differences == 0) return 0;
    if (kind == Likeness::detail) return stored ? sums.squared_differences / scatter() : 0;
    const double allowance = kind == Likeness::biased ? clipping(darker()) : 0;
    return std::abs(sums.difference) / (shortfall(darker()) + allowance);
  }
};

/// Tests square tiles of every size from one cell up to the whole picture, doubling each time.
class TileTests {
 public:
  TileTests(const Image& first, const Image& second, bool equally_noisy)
      : grid_{first.width, first.height, 8},
        stored_(has_variance(first) && has_variance(second)),
        sizes_(std::bit_width(std::max(grid_.columns(), grid_.rows()) - 1) + 1),
        marked_(grid_.cells()) {
    parallel_for(3, threads_for(first.pixels()), [&](std::size_t channel) {
      totals_[channel] = sum_channel(first, second, channel, grid_, equally_noisy);
    });
  }

  /// The bias and the resolution over the whole picture.
  void take_figures(PictureComparison& result) const {
    double grey = 0;
    double limit = 0;
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const AreaSums sums = pool(channel, {0, 0, grid_.width, grid_.height});
      const Tolerances limits{sums, totals_[channel], stored_, surprise(1)};
      result.bias[channel] = relative_bias(sums);
      grey += (sums.brightness[0] + sums.brightness[1]) / 2;
      limit += std::max(limits.shortfall(0), limits.shortfall(1));
    }
    result.resolution = grey > 0 ? limit / grey : infinity;
    result.used_stored_variance = stored_;
  }

  /// Marks each tile that is over its limit and holds no smaller tile that is.
  std::optional<Discrepancy> search(Likeness kind) {
    std::optional<Discrepancy> worst;
    double worst_excess = 1;
    for (std::uint32_t size = 0; size < sizes_; ++size) {
      const Grid tiles{grid_.width, grid_.height, grid_.side << size};
      for (std::size_t tile = 0; tile < tiles.cells(); ++tile) {
        const Region area = tiles.region(tile);
        bool holds_mark = false;
        grid_.for_each_cell(area, [&](std::size_t cell) { holds_mark |= marked_[cell]; });
        for (std::size_t channel = 0; channel < 3 && !holds_mark; ++channel) {
          const AreaSums sums = pool(channel, area);
          const double excess =
              Tolerances{sums, totals_[channel], stored_, surprise(tiles.cells())}.excess(kind);
          if (excess <= 1) continue;
          grid_.for_each_cell(area, [&](std::size_t cell) { marked_[cell] = true; });
          (sums.difference > 0 ? brighter_somewhere_ : darker_somewhere_) = true;
          if (excess <= worst_excess) continue;
          worst_excess = excess;
          worst = {area, channel, relative_bias(sums)};
        }
      }
    }
    return worst;
  }

  double footprint() const {
    return std::ranges::max_element(totals_, {}, &ChannelSums::footprint)->footprint;
  }
  bool sees_pattern() const { return std::ranges::any_of(totals_, &ChannelSums::periodic); }

  bool marked_both_ways() const { return brighter_somewhere_ && darker_somewhere_; }

  double marked_share() const {
    std::size_t pixels = 0;
    for (std::size_t cell = 0; cell < grid_.cells(); ++cell) {
      if (marked_[cell]) pixels += grid_.region(cell).pixels();
    }
    return static_cast<double>(pixels) / grid_.width / grid_.height;
  }

  Image heat_map(const Image& picture) const {
    Image map = backdrop(picture);
    for (std::size_t cell = 0; cell < grid_.cells(); ++cell) {
      double score = 0;  // in standard errors, for the channel where it is largest
      for (const ChannelSums& totals : totals_) {
        const AreaSums& sums = totals.cells[cell];
        const double noise = std::sqrt(Tolerances{sums, totals, stored_, 0}.variance()) +
                             tolerance * sums.brightness[0] + sums.rounding;
        if (std::abs(sums.difference) > std::abs(score) * noise) score = sums.difference / noise;
      }
      const double strength = std::min(score * score / 25, 1.0);
      const auto heat = static_cast<float>(marked_[cell] ? 0.05 + 0.95 * strength : strength / 25);
      std::vector<float>& plane = map.mean[score >= 0 ? 0 : 2];
      grid_.for_each_pixel(grid_.region(cell), [&](std::size_t pixel) { plane[pixel] += heat; });
    }
    return map;
  }

 private:
  /// Bonferroni: every tile size has an equal share, split among its tiles, channels and signs.
  double surprise(std::size_t tiles) const {
    return std::log(6.0 * sizes_ * static_cast<double>(tiles) / false_alarm_risk);
  }

  AreaSums pool(std::size_t channel, const Region& area) const {
    AreaSums sums;
    grid_.for_each_cell(area, [&](std::size_t cell) { sums += totals_[channel].cells[cell]; });
    return sums;
  }

  Grid grid_;
  bool stored_;
  std::uint32_t sizes_;
  std::vector<bool> marked_;
  bool brighter_somewhere_ = false, darker_somewhere_ = false;
  std::array<ChannelSums, 3> totals_;
};

bool is_finite(const Image& image, std::size_t pixel) {
  return std::ranges::all_of(image.mean, [&](auto& plane) { return std::isfinite(plane[pixel]); });
}

void add_damage(const Image& first, const Image& second, const NoiseFacts& noise,
                PictureComparison& result) {
  result.local = find_damage(first, second, noise, false_alarm_risk);
  const std::optional<Damage>& damage = result.local.damage;
  if (!damage || (!damage->certain && result.likeness != Likeness::same)) return;
  result.likeness = damage->certain ? Likeness::damaged : Likeness::suspect;
  Grid{first.width, first.height, 1}.for_each_pixel(
      damage->area, [&](std::size_t pixel) { paint(result.heat_map, pixel, cyan); });
}

}  // namespace

PictureComparison compare_pictures(const Image& first, const Image& second, bool equally_noisy) {
  PictureComparison result;
  TileTests tests(first, second, equally_noisy);
  tests.take_figures(result);
  if (first.pixels() < fewest_pixels) {
    result.resolution = infinity;
  } else {
    for (const Likeness kind : {Likeness::biased, Likeness::detail, Likeness::clipped}) {
      result.worst = tests.search(kind);
      if (!result.worst) continue;
      result.likeness = kind;
      break;
    }
  }
  // Clamping darkens only the noisier picture.
  if (result.likeness == Likeness::clipped && tests.marked_both_ways()) {
    result.likeness = Likeness::biased;
  }
  result.differing_share = tests.marked_share();
  result.heat_map = tests.heat_map(first);
  if (!result.worst && result.resolution <= weakest_resolution) result.likeness = Likeness::same;
  if (first.pixels() >= fewest_pixels && (!result.worst || result.likeness == Likeness::clipped)) {
    if (tests.sees_pattern()) result.likeness = Likeness::pattern;
    add_damage(first, second, {.equal = equally_noisy, .footprint = tests.footprint()}, result);
  }

  for (std::size_t pixel = 0; pixel < first.pixels(); ++pixel) {
    if (is_finite(first, pixel) != is_finite(second, pixel)) {
      ++result.not_finite_in_one;
      paint(result.heat_map, pixel, magenta);
    } else if (!is_finite(first, pixel)) {
      ++result.not_finite_in_both;
    }
  }
  if (result.not_finite_in_one > 0) result.likeness = Likeness::not_finite;
  return result;
}

}  // namespace smallptcl::inline compare
