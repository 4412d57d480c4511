#include "compare/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "compare/bernstein.hpp"
#include "compare/bitwise.hpp"
#include "compare/colours.hpp"
#include "compare/damage.hpp"
#include "compare/grid.hpp"

namespace smallptcl::inline compare {
namespace {

/// One channel of both films over some pixels, each pixel in a unit of its own. The units treat
/// the two films alike, so a sound film's differences keep a mean of zero under any clamp.
struct Evidence {
  DifferencePool differences;
  double brightness = 0;                    ///< the sum of the two films' midpoints
  double expected_sum = 0, actual_sum = 0;  ///< in quanta a sample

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

/// One area's bias, as multiples of its tolerance.
struct AreaScore {
  Region area;
  std::size_t channel = 0;
  double bias = 0;
  double proven = 0;  ///< above 1, it fails
  double seen = 0;    ///< above 1, it cannot pass

  bool operator<(const AreaScore& other) const {
    return std::pair(std::max(proven, 1.0), seen) <
           std::pair(std::max(other.proven, 1.0), other.seen);
  }
};

/// In units of the pixels' common brightness plus `own_share` of each one's. Counting a pixel's own
/// brightness keeps a lamp from drowning the rest of the picture. `for_each_pair` calls its
/// argument with each PixelPair.
template <class ForEachPair>
Channels weigh(ForEachPair for_each_pair, double own_share) {
  const auto for_each_value = [&](auto visit) {
    for_each_pair([&](const PixelPair& pair) {
      for (std::size_t channel = 0; channel < 3; ++channel) {
        visit(channel, static_cast<double>(pair.expected[channel]) / pair.samples,
              static_cast<double>(pair.actual[channel]) / pair.samples);
      }
    });
  };
  // The darker film sets the level, so that garbage in one cannot hide its other errors. The floor
  // makes a quantum of rounding in each sample negligible.
  double level = 0;
  double values = 0;
  for_each_value([&](std::size_t, double one, double other) {
    level += std::min(one, other);
    ++values;
  });
  level = level / values + 1;
  Channels channels;
  for_each_value([&](std::size_t channel, double expected, double actual) {
    if (std::abs(actual - expected) <= 1) actual = expected;
    channels[channel].add(expected, actual, level + own_share * (expected + actual) / 2);
  });
  return channels;
}

Channels weigh_area(const Film& expected, const Film& actual, const Region& area,
                    double own_share) {
  const Grid grid{expected.region.width, expected.region.height, 1};
  const auto for_each_pair = [&](auto visit) {
    grid.for_each_pixel(area, [&](std::size_t pixel) {
      visit({0, 0, expected.samples, expected.pixels[pixel].sum, actual.pixels[pixel].sum});
    });
  };
  return weigh(for_each_pair, own_share);
}

Channels weigh_pairs(std::span<const PixelPair> pairs, double own_share) {
  return weigh([&](auto visit) { std::ranges::for_each(pairs, visit); }, own_share);
}

struct BiasRule {
  double tolerance;
  double least_brightness;  ///< a darker area is allowed as much error as one this bright
  double standard_errors;   ///< of room that a pass must leave
  double risk;
};

AreaScore assess(const Channels& channels, const Region& area, const BiasRule& rule) {
  double grey = 0;
  for (const Evidence& evidence : channels) grey += evidence.brightness / 3;
  AreaScore worst{.area = area};
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const auto& [differences, brightness, expected_sum, actual_sum] = channels[channel];
    // A channel that is nearly absent is all noise, and invisible beside the others.
    const double allowed = rule.tolerance * std::max({brightness, grey / 2, rule.least_brightness});
    const double seen = std::abs(differences.sum()) + rule.standard_errors * differences.noise();
    const AreaScore score{area, channel, channels[channel].bias(),
                          differences.proven_distance(rule.risk / 3) / allowed, seen / allowed};
    worst = std::max(worst, score);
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
AreaScore worst_tile(const std::vector<Channels>& cells, const Grid& grid, double risk) {
  const BiasRule rule{tile_tolerance, 64, 0, risk / static_cast<double>(cells.size())};
  AreaScore worst{.area = grid.region(0, 2)};
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const Region tile = grid.region(cell, 2);
    worst = std::max(worst, assess(pool(cells, grid, tile), tile, rule));
  }
  return worst;
}

std::string name_of(const Region& area, std::string_view kind) {
  return fmt::format("the {}x{} {} at ({}, {})", area.width, area.height, kind, area.x, area.y);
}

std::string describe(const AreaScore& score, const std::string& place) {
  return fmt::format("{} is off by {:+.3g}% over {}", channel_names[score.channel],
                     100 * score.bias, place);
}

}  // namespace

StatisticalResult judge_statistically(const Film& expected, const Film& actual, std::size_t cases) {
  require_comparable(expected, actual);
  // Four tests share a case's risk: the counts, the tiles, and the image in two weightings.
  const double risk = false_failure_risk / static_cast<double>(std::max<std::size_t>(cases, 1)) / 4;
  const Grid grid{expected.region.width, expected.region.height, 8};
  std::vector<Channels> cells(grid.cells());
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    cells[cell] = weigh_area(expected, actual, grid.region(cell), 1);
  }
  const Region all{0, 0, grid.width, grid.height};
  const Channels linear = weigh_area(expected, actual, all, 0);
  // One diverged firefly can make most of the plain sums' noise, so only the weighted sums, where
  // it counts for little, must leave room for theirs.
  const AreaScore image =
      std::max(assess(linear, all, {image_tolerance, 1, 0, risk}),
               assess(pool(cells, grid, all), all, {image_tolerance, 1, 2, risk}));
  const AreaScore tile = worst_tile(cells, grid, risk);

  const Evidence worst =
      std::ranges::max(linear, {}, [](const Evidence& each) { return std::abs(each.bias()); });
  StatisticalResult result{
      .bias = worst.bias(),
      .noise = worst.brightness > 0 ? worst.differences.noise() / worst.brightness : 0,
      .worst_tile = tile.area};
  result.worst_tile.x += expected.region.x;
  result.worst_tile.y += expected.region.y;
  const auto conclude = [&result](Verdict verdict, std::string reason) {
    result.verdict = verdict;
    result.reason = std::move(reason);
    return result;
  };
  const std::string in_tile = describe(tile, name_of(result.worst_tile, "tile"));
  const std::string overall =
      fmt::format("bias {:+.3f}%, standard error {:.3f}%", 100 * result.bias, 100 * result.noise);

  const auto counts = judge_counts(actual, risk);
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
  // Its risk is only nominal, so damage can deny a pass but not prove a failure.
  if (auto damage = find_damage(to_image(expected), to_image(actual), {true, true}, 1e-4).damage) {
    damage->area.x += expected.region.x;
    damage->area.y += expected.region.y;
    return conclude(Verdict::inconclusive,
                    name_of(damage->area, "area") + " differs more than noise is likely to");
  }
  return conclude(Verdict::pass, "within tolerance: " + overall);
}

std::optional<std::pair<Verdict, std::string>> judge_counts(const Film& film, double risk) {
  std::size_t overfull = 0;
  std::size_t empty = 0;
  double lost = 0;
  for (const Tally& pixel : film.pixels) {
    overfull += pixel.count > film.samples ? 1 : 0;
    empty += pixel.count == 0 ? 1 : 0;
    lost += static_cast<double>(film.samples) - pixel.count;
  }
  if (overfull > 0) {
    return {{Verdict::fail, fmt::format("{} pixels count more samples than were taken", overfull)}};
  }
  // Two tests share the risk. With few samples, chance can take all of a pixel's.
  const double surprise = std::log(2 / risk);
  const auto pixels = static_cast<double>(film.pixels.size());
  const double chance = std::max(std::pow(lost_sample_tolerance, film.samples), 1e-100);
  if (binomial_surprise(static_cast<double>(empty), pixels, chance) > surprise) {
    return {{Verdict::fail, fmt::format("{} pixels are unwritten or never finite", empty)}};
  }
  const double paths = pixels * film.samples;
  if (lost <= lost_sample_tolerance * paths) return std::nullopt;
  const bool proven = binomial_surprise(lost, paths, lost_sample_tolerance) > surprise;
  return {{proven ? Verdict::fail : Verdict::inconclusive,
           fmt::format("{:.3g}% of the samples are missing or not finite", 100 * lost / paths)}};
}

std::string proven_bias(std::span<const PixelPair> pairs, const Region& image, double risk) {
  if (pairs.empty()) return {};
  // Four tests share the risk: the image in two weightings, and its parts in two sizes.
  for (const double own_share : {0, 1}) {
    const AreaScore whole =
        assess(weigh_pairs(pairs, own_share), image, {image_tolerance, 1, 0, risk / 4});
    if (whole.proven > 1) return describe(whole, fmt::format("{} sampled pixels", pairs.size()));
  }
  // Light that is only moved about cancels over the image.
  for (const std::uint32_t parts : {2U, 8U}) {
    const std::uint32_t side = (std::max(image.width, image.height) - 1) / parts + 1;
    const Grid grid{image.width, image.height, std::max(side, 16U)};
    std::vector<std::vector<PixelPair>> cells(grid.cells());
    for (const PixelPair& pair : pairs) cells[grid.cell_at(pair.x, pair.y)].push_back(pair);
    const BiasRule rule{tile_tolerance, 1, 0, risk / 4 / static_cast<double>(cells.size())};
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      if (cells[cell].empty()) continue;
      const AreaScore part = assess(weigh_pairs(cells[cell], 1), grid.region(cell), rule);
      if (part.proven > 1) return describe(part, name_of(part.area, "area"));
    }
  }
  return {};
}

}  // namespace smallptcl::inline compare
