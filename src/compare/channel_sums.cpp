#include "compare/channel_sums.hpp"

#include <algorithm>
#include <cmath>

namespace smallptcl::inline compare {
namespace {

/// The second picture less the first, in one channel.
class Differences {
 public:
  Differences(const Image& first, const Image& second, std::size_t channel, const Grid& grid)
      : first_(first.mean[channel]), second_(second.mean[channel]), grid_(grid) {}

  bool usable(std::size_t pixel) const {
    return std::isfinite(first_[pixel]) && std::isfinite(second_[pixel]);
  }
  double operator[](std::size_t pixel) const {
    return usable(pixel) ? static_cast<double>(second_[pixel]) - first_[pixel] : 0;
  }

  /// The variance of one pixel in `area`, from pairs `gap` apart. A smooth bias cancels in a pair.
  double pair_variance(const Region& area, std::size_t gap) const {
    double squares = 0;
    double pairs = 0;
    const auto add = [&](std::size_t one, std::size_t other) {
      const double step = (*this)[one] - (*this)[other];
      squares += step * step / 2;
      pairs += 1;
    };
    for (std::size_t y = area.y; y < area.y + area.height; ++y) {
      for (std::size_t x = area.x; x < area.x + area.width; ++x) {
        const std::size_t pixel = y * grid_.width + x;
        if (x >= gap) add(pixel, pixel - gap);
        if (y >= gap) add(pixel, pixel - gap * grid_.width);
      }
    }
    return pairs > 0 ? squares / pairs : 0;
  }

  PerPicture largest_spikes() const {
    PerPicture spike{};
    for (std::size_t pixel = 0; pixel < first_.size(); ++pixel) {
      const double sign = (*this)[pixel] < 0 ? -1 : 1;
      const double height = sign * (*this)[pixel];
      double& largest = spike[sign < 0 ? 0 : 1];
      if (height <= largest) continue;
      double around = 0;
      grid_.for_each_neighbour(pixel, 1, [&](std::size_t neighbour) {
        around = std::max(around, sign * (*this)[neighbour]);
      });
      largest = std::max(largest, height - around);
    }
    return spike;
  }

 private:
  const std::vector<float>& first_;
  const std::vector<float>& second_;
  Grid grid_;
};

/// Renderers with a wide pixel filter share each sample among neighbours, which then agree more
/// than chance while their sum varies more. Pixels two apart show by how much.
void estimate_variances(const Differences& differences, const Grid& grid, ChannelSums& totals) {
  std::vector<AreaSums>& cells = totals.cells;
  std::vector<double> correlations;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const Region area = grid.region(cell);
    const double near = differences.pair_variance(area, 1);
    const double far = differences.pair_variance(area, 2);
    cells[cell].estimated_variance = near * static_cast<double>(area.pixels());
    if (far > 0) correlations.push_back(1 - near / far);
  }
  if (correlations.empty()) return;
  const auto median = correlations.begin() + std::ssize(correlations) / 2;
  std::ranges::nth_element(correlations, median);
  const double correlation = std::clamp(*median, 0.0, 0.7);
  totals.footprint = (1 + 2 * correlation) * (1 + 2 * correlation);
  for (AreaSums& cell : cells) cell.estimated_variance *= totals.footprint / (1 - correlation);
}

/// Noise makes pixels a few apart differ about as much as neighbours do, or more.
bool is_periodic(const Differences& differences, const Grid& grid,
                 const std::vector<AreaSums>& cells, const std::optional<Levels>& levels) {
  std::array<std::size_t, 3> repeating{};  // cells, at gaps of 2, 3 and 4
  std::size_t uneven = 0;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const Region area = grid.region(cell);
    const double brightness = cells[cell].brightness[0] / static_cast<double>(area.pixels());
    // Dithering is periodic too, but stays within a level or so.
    const double slight = brightness / 100 + (levels ? 4 * levels->rounding_error(brightness) : 0);
    const double near = differences.pair_variance(area, 1);
    if (area.width < grid.side || area.height < grid.side || near <= slight * slight) continue;
    ++uneven;
    for (std::size_t i = 0; i < repeating.size(); ++i) {
      repeating[i] += 2 * differences.pair_variance(area, i + 2) < near ? 1 : 0;
    }
  }
  const std::size_t most = std::ranges::max(repeating);
  return most >= 16 && 2 * most > uneven;
}

void add_rounding(const Image& picture, std::size_t channel, const Grid& grid, double share,
                  ChannelSums& totals) {
  for (std::size_t pixel = 0; pixel < picture.pixels(); ++pixel) {
    const float value = picture.mean[channel][pixel];
    if (!picture.levels || !std::isfinite(value)) continue;
    totals.cells[grid.cell_of(pixel)].rounding += picture.levels->rounding_error(value) * share;
  }
}

/// Notes what the clamp at white may have cut from each picture's noise. Noise that is cut darkens
/// the picture, so of two sound renders the noisier looks darker.
void add_clipping(const std::array<const Image*, 2>& pictures, std::size_t channel,
                  const Grid& grid, ChannelSums& totals) {
  for (std::size_t side = 0; side < 2; ++side) {
    const std::vector<float>& values = pictures[side]->mean[channel];
    const std::vector<float>& others = pictures[1 - side]->mean[channel];
    for (std::size_t pixel = 0; pixel < values.size(); ++pixel) {
      if (!(values[pixel] >= 1)) continue;
      float brightest = 0;
      float darkest = 1;
      grid.for_each_neighbour(pixel, 1, [&](std::size_t neighbour) {
        brightest = std::max(brightest, values[neighbour]);
        darkest = std::min(darkest, values[neighbour]);
      });
      // Deep in an area that is white in both, nothing is in doubt.
      if (darkest < 1 || others[pixel] < 1) totals.cells[grid.cell_of(pixel)].clipped[side] += 1;
      totals.clipped_fireflies[side] |= brightest < 1 && others[pixel] < 0.9F;
    }
  }
}

}  // namespace

AreaSums& AreaSums::operator+=(const AreaSums& other) {
  difference += other.difference;
  squared_differences += other.squared_differences;
  squared_brightness += other.squared_brightness;
  estimated_variance += other.estimated_variance;
  stored_variance += other.stored_variance;
  rounding += other.rounding;
  for (std::size_t side = 0; side < 2; ++side) {
    brightness[side] += other.brightness[side];
    clipped[side] += other.clipped[side];
  }
  return *this;
}

bool has_variance(const Image& image) {
  if (image.variance[0].empty()) return false;
  for (std::size_t channel = 0; channel < 3; ++channel) {
    for (std::size_t pixel = 0; pixel < image.pixels(); ++pixel) {
      const float variance = image.variance[channel][pixel];
      const bool usable = std::isfinite(variance) && variance >= 0;
      if (!usable && std::isfinite(image.mean[channel][pixel])) return false;
    }
  }
  return true;
}

ChannelSums sum_channel(const Image& first, const Image& second, std::size_t channel,
                        const Grid& grid, bool equally_noisy) {
  const std::array pictures{&first, &second};
  const Differences differences(first, second, channel, grid);
  ChannelSums totals{.cells = std::vector<AreaSums>(grid.cells()),
                     .spike = differences.largest_spikes()};
  for (std::size_t pixel = 0; pixel < first.pixels(); ++pixel) {
    if (!differences.usable(pixel)) continue;
    AreaSums& sums = totals.cells[grid.cell_of(pixel)];
    sums.difference += differences[pixel];
    sums.squared_differences += differences[pixel] * differences[pixel];
    for (std::size_t side = 0; side < 2; ++side) {
      const double value = pictures[side]->mean[channel][pixel];
      sums.brightness[side] += std::abs(value);
      sums.squared_brightness += value * value / 2;
      if (pictures[side]->variance[channel].empty()) continue;
      const double variance = pictures[side]->variance[channel][pixel];
      sums.stored_variance += variance;
      totals.stored_spike[side] = std::max(totals.stored_spike[side], std::sqrt(variance));
    }
  }
  estimate_variances(differences, grid, totals);
  totals.periodic = is_periodic(differences, grid, totals.cells, first.levels);
  if (!first.levels) return totals;
  // On one set of levels the two errors add up to half a step, and under equal noise they cancel.
  const bool same_levels = first.levels == second.levels;
  if (!same_levels || !equally_noisy) {
    for (const Image* picture : pictures) {
      add_rounding(*picture, channel, grid, same_levels ? 0.5 : 1, totals);
    }
  }
  if (!equally_noisy) add_clipping(pictures, channel, grid, totals);
  return totals;
}

}  // namespace smallptcl::inline compare
