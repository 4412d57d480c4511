#include "judge/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "judge/bernstein.hpp"
#include "judge/bitwise.hpp"
#include "judge/colours.hpp"
#include "judge/grid.hpp"

namespace smallptcl {
namespace {

/// One channel of both films over some pixels, each pixel in a unit of its own. The units treat
/// the two films alike, so a sound film's differences keep a mean of zero under any clamp.
struct Evidence {
  DifferencePool differences;
  double brightness = 0;                    ///< the sum of the two films' midpoints
  double expected_sum = 0, actual_sum = 0;  ///< in quanta

  void add(double expected, double actual, double unit) {
    expected_sum += expected;
    actual_sum += actual;
    brightness += (expected + actual) / 2 / unit;
    if (expected != actual) differences.add((actual - expected) / unit);
  }
  Evidence& operator+=(const Evidence& other) {
    differences += other.differences;
    brightness += other.brightness;
    expected_sum += other.expected_sum;
    actual_sum += other.actual_sum;
    return *this;
  }
  double bias() const { return (actual_sum - expected_sum) / std::max(expected_sum, 1.0); }
};

using Channels = std::array<Evidence, 3>;

/// How one area stands, as multiples of its tolerance.
struct Standing {
  Region area;
  std::size_t channel = 0;
  double bias = 0;
  double proven = 0;  ///< above 1, it fails
  double seen = 0;    ///< above 1, it cannot pass

  bool operator<(const Standing& other) const {
    return std::pair(std::max(proven, 1.0), seen) <
           std::pair(std::max(other.proven, 1.0), other.seen);
  }
};

class PairedFilms {
 public:
  PairedFilms(const Film& expected, const Film& actual)
      : expected_(expected),
        actual_(actual),
        grid_{expected.region.width, expected.region.height, 8} {}

  const Grid& grid() const { return grid_; }

  /// In units of the area's brightness plus `own_share` of each pixel's. Counting a pixel's own
  /// brightness keeps a lamp from drowning the rest of the picture.
  Channels evidence(const Region& area, double own_share) const {
    // The darker film sets the level, so that garbage in one cannot hide its other errors. The
    // floor makes a quantum of rounding in each sample negligible.
    double level = 0;
    for_each_value(area, [&](auto, double one, double other) { level += std::min(one, other); });
    level = level / static_cast<double>(3 * area.pixels()) + expected_.samples;
    Channels channels;
    for_each_value(area, [&](std::size_t channel, double expected, double actual) {
      if (std::abs(actual - expected) <= expected_.samples) actual = expected;
      channels[channel].add(expected, actual, level + own_share * (expected + actual) / 2);
    });
    return channels;
  }

 private:
  template <class Visit>
  void for_each_value(const Region& area, Visit visit) const {
    grid_.for_each_pixel(area, [&](std::size_t pixel) {
      for (std::size_t channel = 0; channel < 3; ++channel) {
        visit(channel, static_cast<double>(expected_.pixels[pixel].sum[channel]),
              static_cast<double>(actual_.pixels[pixel].sum[channel]));
      }
    });
  }

  const Film& expected_;
  const Film& actual_;
  Grid grid_;
};

struct Rule {
  double tolerance;
  double least_brightness;  ///< a darker area is allowed as much error as one this bright
  double standard_errors;   ///< of room that a pass must leave
  double risk;
};

Standing assess(const Channels& channels, const Region& area, const Rule& rule) {
  double grey = 0;
  for (const Evidence& evidence : channels) grey += evidence.brightness / 3;
  Standing worst{.area = area};
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const auto& [differences, brightness, expected_sum, actual_sum] = channels[channel];
    // A channel that is nearly absent is all noise, and invisible beside the others.
    const double allowed = rule.tolerance * std::max({brightness, grey / 2, rule.least_brightness});
    const double seen = std::abs(differences.sum()) + rule.standard_errors * differences.noise();
    const Standing standing{area, channel, channels[channel].bias(),
                            differences.proven_distance(rule.risk / 3) / allowed, seen / allowed};
    worst = std::max(worst, standing);
  }
  return worst;
}

Channels pool(const std::vector<Channels>& cells, const Grid& grid, const Region& area) {
  Channels total;
  grid.for_each_cell(area, [&](std::size_t cell) {
    for (std::size_t channel = 0; channel < 3; ++channel) total[channel] += cells[cell][channel];
  });
  return total;
}

/// Tiles are two cells wide and overlap, so that no boundary splits the evidence of a small patch.
Standing worst_tile(const std::vector<Channels>& cells, const Grid& grid, double risk) {
  const Rule rule{tile_tolerance, 64, 0, risk / static_cast<double>(cells.size())};
  Standing worst{.area = grid.region(0, 2)};
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const Region tile = grid.region(cell, 2);
    worst = std::max(worst, assess(pool(cells, grid, tile), tile, rule));
  }
  return worst;
}

/// The verdict that the films' sample counts force, if any.
std::optional<std::pair<Verdict, std::string>> judge_counts(const Film& expected,
                                                            const Film& actual, double risk) {
  const std::uint32_t samples = expected.samples;
  std::size_t overfull = 0;
  std::size_t empty = 0;
  DifferencePool lost;
  for (std::size_t pixel = 0; pixel < expected.pixels.size(); ++pixel) {
    const std::uint32_t wanted = expected.pixels[pixel].count;
    const std::uint32_t found = actual.pixels[pixel].count;
    overfull += found > samples ? 1 : 0;
    empty += found == 0 && wanted >= 4 ? 1 : 0;  // with fewer, chance could lose them all
    if (found != wanted) lost.add((static_cast<double>(wanted) - found) / samples);
  }
  if (overfull > 0) {
    return {{Verdict::fail, fmt::format("{} pixels count more samples than were taken", overfull)}};
  }
  if (empty > 0) {
    return {{Verdict::fail, fmt::format("{} pixels are unwritten or never finite", empty)}};
  }
  const auto pixels = static_cast<double>(expected.pixels.size());
  if (lost.sum() <= lost_sample_tolerance * pixels) return std::nullopt;
  const bool proven = lost.proven_distance(risk) > lost_sample_tolerance * pixels;
  return {
      {proven ? Verdict::fail : Verdict::inconclusive,
       fmt::format("{:.3g}% of the samples are missing or not finite", 100 * lost.sum() / pixels)}};
}

void take_figures(const Film& expected, const Film& actual, const Channels& whole,
                  StatisticalResult& result) {
  const Evidence worst =
      std::ranges::max(whole, {}, [](const Evidence& channel) { return std::abs(channel.bias()); });
  result.bias = worst.bias();
  result.noise = worst.brightness > 0 ? worst.differences.noise() / worst.brightness : 0;
  for (std::size_t pixel = 0; pixel < expected.pixels.size(); ++pixel) {
    result.lost_samples += actual.samples - std::min(actual.pixels[pixel].count, actual.samples);
    bool diverged = false;
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const double wanted = expected.mean(pixel, channel);
      diverged |= std::abs(actual.mean(pixel, channel) - wanted) > wanted / 1000;
    }
    result.diverged_pixels += diverged ? 1 : 0;
  }
}

std::string describe(const Standing& standing, const std::string& place) {
  return fmt::format("{} is off by {:+.3g}% over {}", channel_names[standing.channel],
                     100 * standing.bias, place);
}

}  // namespace

StatisticalResult judge_statistically(const Film& expected, const Film& actual, std::size_t cases) {
  require_comparable(expected, actual);
  // Four tests share a case's risk: the counts, the tiles, and the image in two weightings.
  const double risk = false_failure_risk / static_cast<double>(std::max<std::size_t>(cases, 1)) / 4;
  const PairedFilms films(expected, actual);
  const Grid& grid = films.grid();
  std::vector<Channels> cells(grid.cells());
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    cells[cell] = films.evidence(grid.region(cell), 1);
  }
  const Region all{0, 0, grid.width, grid.height};
  const Channels linear = films.evidence(all, 0);
  // One diverged firefly can make most of the plain sums' noise, so only the weighted sums, where
  // it counts for little, must leave room for theirs.
  const Standing image =
      std::max(assess(linear, all, {image_tolerance, 1, 0, risk}),
               assess(pool(cells, grid, all), all, {image_tolerance, 1, 2, risk}));
  const Standing tile = worst_tile(cells, grid, risk);

  StatisticalResult result{.worst_tile = tile.area, .worst_tile_bias = tile.bias};
  result.worst_tile.x += expected.region.x;
  result.worst_tile.y += expected.region.y;
  take_figures(expected, actual, linear, result);
  const auto conclude = [&result](Verdict verdict, std::string reason) {
    result.verdict = verdict;
    result.reason = std::move(reason);
    return result;
  };
  const std::string in_tile =
      describe(tile, fmt::format("the {}x{} tile at ({}, {})", tile.area.width, tile.area.height,
                                 result.worst_tile.x, result.worst_tile.y));
  const std::string overall =
      fmt::format("bias {:+.3f}%, standard error {:.3f}%", 100 * result.bias, 100 * result.noise);

  const auto counts = judge_counts(expected, actual, risk);
  if (counts && counts->first == Verdict::fail) return conclude(Verdict::fail, counts->second);
  if (image.proven > 1) {
    const std::string also = tile.proven > 1 ? "; " + in_tile : "";
    return conclude(Verdict::fail, "visibly wrong: " + describe(image, "the image") + also);
  }
  if (tile.proven > 1) return conclude(Verdict::fail, "visibly wrong: " + in_tile);
  if (counts) return conclude(counts->first, counts->second);
  if (std::ranges::all_of(linear, [](const Evidence& each) { return each.actual_sum == 0; })) {
    return conclude(Verdict::inconclusive, "the picture is black, so it shows no work done");
  }
  if (image.seen > 1) return conclude(Verdict::inconclusive, "too noisy to tell: " + overall);
  if (tile.seen > 1) return conclude(Verdict::inconclusive, in_tile + ", which may be noise");
  return conclude(Verdict::pass, "within tolerance: " + overall);
}

}  // namespace smallptcl
