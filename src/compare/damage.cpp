#include "compare/damage.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>
#include <vector>

#include "compare/bernstein.hpp"
#include "compare/grid.hpp"
#include "compare/pixel_pairs.hpp"
#include "image/each_pixel.hpp"

namespace smallptcl::inline compare {
namespace {

constexpr std::uint32_t surroundings = 8;  // pixels on each side of a window
constexpr double rare = 0.005;             // the chance below which a lone pixel raises doubt

/// A summed-area table: counts the chosen pixels of any rectangle at once.
class PixelCounts {
 public:
  template <class Chosen>
  PixelCounts(const Grid& grid, Chosen chosen)
      : row_(grid.width + std::size_t{1}), sums_(row_ * (grid.height + 1)) {
    for (std::size_t y = 0; y < grid.height; ++y) {
      std::uint32_t in_row = 0;
      for (std::size_t x = 0; x < grid.width; ++x) {
        in_row += chosen(y * grid.width + x) ? 1 : 0;
        sums_[(y + 1) * row_ + x + 1] = sums_[y * row_ + x + 1] + in_row;
      }
    }
  }

  double in(const Region& area) const {
    const std::size_t top = area.y * row_ + area.x;
    const std::size_t bottom = top + area.height * row_;
    return sums_[bottom + area.width] - sums_[bottom] - sums_[top + area.width] + sums_[top];
  }
  double in_all() const { return sums_.back(); }

 private:
  std::size_t row_;
  std::vector<std::uint32_t> sums_;
};

/// Overlapping squares, and pieces of rows and columns, of every size up to the whole picture.
template <class Visit>
void for_each_window(const Grid& grid, Visit visit) {
  const auto slide = [&](std::uint32_t width, std::uint32_t height) {
    width = std::min(width, grid.width);
    height = std::min(height, grid.height);
    const std::uint32_t across = std::max(width / 4, 1U);
    const std::uint32_t down = std::max(height / 4, 1U);
    for (std::uint32_t y = 0; y + height < grid.height + down; y += down) {
      for (std::uint32_t x = 0; x + width < grid.width + across; x += across) {
        visit(Region{std::min(x, grid.width - width), std::min(y, grid.height - height), width,
                     height});
      }
    }
  };
  for (std::uint32_t side = 2; side <= std::bit_ceil(std::max(grid.width, grid.height));
       side *= 2) {
    slide(side, side);
    if (side < 16) continue;
    slide(side, 1);
    slide(1, side);
  }
}

/// What a window must show for its marked pixels to count as damage.
struct Rule {
  bool lit_only;          ///< pixels that are black in both pictures do not count
  double least_share;     ///< of its pixels that are marked
  double doubtful_share;  ///< of the evidence that certainty needs
  double least_chance;    ///< that a sound pixel is marked, however clean its surroundings are
};

// Rounding turns a path now and then, and as often to the brighter as to the darker.
constexpr Rule one_way_in_shared_noise{true, 0, 0.75, 0.002};
constexpr Rule either_way_in_shared_noise{true, 0.5, 0.75, 0.1};
// A noisy object marks many of its pixels one way, but hardly ever all. Where few samples find
// light, a gap in one picture marks every lit pixel of the other.
constexpr Rule one_way_in_other_noise{false, 0.85, 1, 0.05};

class DamageSearch {
 public:
  DamageSearch(const PixelPairs& pairs, double risk)
      : pairs_(pairs),
        grid_(pairs.grid()),
        lit_(grid_, [&](std::size_t pixel) { return pairs.lit(pixel); }),
        // There are under four windows to a pixel, and three searches to a grade.
        surprise_(std::log(12.0 * gap_grades.size() * static_cast<double>(pairs.pixels()) / risk)) {
  }

  std::optional<Damage> in_shared_noise(const Shortfalls& grades) const {
    return worst_of(gap_grades.size(), [&](std::size_t index, WorstWindow& worst) {
      const std::size_t grade = index + 1;
      const PixelCounts either(
          grid_, [&](std::size_t pixel) { return std::ranges::max(grades[pixel]) >= grade; });
      if (either.in_all() == 0) return;
      for (std::size_t dark = 0; dark < 2; ++dark) {
        search(marks(grades, dark, grade), either, one_way_in_shared_noise, {}, worst);
      }
      search(either, either, either_way_in_shared_noise, {}, worst);
    });
  }

  /// The darker picture may lack samples as bright as its spikes by chance.
  std::optional<Damage> in_other_noise(const Shortfalls& grades,
                                       const std::array<double, 2>& spikes,
                                       double footprint) const {
    return worst_of(2 * gap_grades.size(), [&](std::size_t index, WorstWindow& worst) {
      const std::size_t grade = index / 2 + 1;
      const std::size_t dark = index % 2;
      const PixelCounts marked = marks(grades, dark, grade);
      search(marked, marked, one_way_in_other_noise,
             {dark, spikes[dark], footprint, grade == gap_grades.size()}, worst);
    });
  }

  double lit_pixels() const { return lit_.in_all(); }

 private:
  /// What makes marks in other noise weaker evidence.
  struct NoiseAllowance {
    std::size_t dark = 0;
    double spike = 0;
    double footprint = 1;
    bool black = false;  ///< the marks are of the highest grade
  };

  struct WorstWindow {
    std::optional<Damage> damage;
    double evidence = 0;

    std::pair<bool, double> rank() const { return {damage && damage->certain, evidence}; }
  };

  /// Runs independent searches side by side. Of equal finds, the first search's is kept.
  template <class Search>
  std::optional<Damage> worst_of(std::size_t count, const Search& run) const {
    std::vector<WorstWindow> finds(count);
    parallel_for(count, threads_for(pairs_.pixels()), [&](std::size_t i) { run(i, finds[i]); });
    return std::ranges::max_element(finds, {}, &WorstWindow::rank)->damage;
  }

  PixelCounts marks(const Shortfalls& grades, std::size_t dark, std::size_t grade) const {
    return {grid_, [&](std::size_t pixel) { return grades[pixel][dark] >= grade; }};
  }

  /// How often a sound pixel of the window would be marked, going by the `usual` marks that are
  /// not under suspicion: in it, round it, and in the rest of the picture.
  double chance_in(const Region& window, double suspect, const PixelCounts& usual) const {
    const auto rate = [](double count, double pixels) {
      return count > 0 ? (count + 2 * std::sqrt(count)) / std::max(pixels, 1.0) : 0;
    };
    const Region around = grid_.grown(window, surroundings);
    const double inside = usual.in(window);
    const double lit = lit_.in(window);
    return std::max({rate(inside - suspect, lit),
                     rate(usual.in(around)-inside, lit_.in(around)-lit),
                     rate(usual.in_all() - inside, lit_.in_all() - lit)});
  }

  bool explained_by_spikes(const Region& window, const NoiseAllowance& allowance) const {
    if (allowance.spike == 0) return false;
    double missing = 0;
    grid_.for_each_pixel(window, [&](std::size_t pixel) {
      missing +=
          pairs_.brightness(1 - allowance.dark, pixel) - pairs_.brightness(allowance.dark, pixel);
    });
    return missing < surprise_ * allowance.spike;
  }

  void search(const PixelCounts& marked, const PixelCounts& usual, const Rule& rule,
              const NoiseAllowance& allowance, WorstWindow& worst) const {
    if (marked.in_all() == 0) return;
    for_each_window(grid_, [&](const Region& window) {
      const double count = marked.in(window);
      if (count < 3) return;
      const double trials =
          rule.lit_only ? std::max(lit_.in(window), count) : static_cast<double>(window.pixels());
      if (count < rule.least_share * trials) return;
      const double chance = chance_in(window, count, usual);
      const double evidence =
          binomial_surprise(count, trials, std::max(chance, rule.least_chance)) /
          allowance.footprint;
      if (evidence < rule.doubtful_share * surprise_) return;
      // A caustic that few samples have not found yet fades out, and is seldom black.
      const bool may_be_unsampled = explained_by_spikes(window, allowance);
      const bool thin = std::min(window.width, window.height) <= surroundings;
      if (may_be_unsampled && !(allowance.black && thin && chance < 0.02)) return;
      const bool certain = evidence > surprise_ && !may_be_unsampled;
      if (std::pair(certain, evidence) <= worst.rank()) return;
      worst = {Damage{window, static_cast<std::size_t>(count), certain}, evidence};
    });
  }

  const PixelPairs& pairs_;
  Grid grid_;
  PixelCounts lit_;
  double surprise_;
};

bool differs(const std::array<std::uint8_t, 2>& grades) { return std::ranges::max(grades) > 0; }

/// A turned path leaves a pixel that noise could have left. The pixels that agree show how often
/// noise leaves an outlier.
std::optional<Damage> lone_outlier(const PixelPairs& pairs, const Shortfalls& grades, double spike,
                                   double differing_share) {
  std::size_t pixel = 0;
  while (pixel < grades.size() && !(differs(grades[pixel]) && pairs.is_outlier(pixel, spike))) {
    ++pixel;
  }
  if (pixel == grades.size()) return std::nullopt;
  double expected = 0;
  for (std::size_t other = 0; other < grades.size() && expected < rare; ++other) {
    if (!differs(grades[other]) && pairs.is_outlier(other, spike)) expected += differing_share;
  }
  if (expected >= rare) return std::nullopt;
  return Damage{pairs.grid().region(pixel), 1, false};
}

}  // namespace

LocalDifferences find_damage(const Image& first, const Image& second, const NoiseFacts& noise,
                             double risk) {
  const PixelPairs pairs(first, second);
  const Shortfalls grades = pairs.shortfalls();
  const auto differing = static_cast<std::size_t>(std::ranges::count_if(grades, differs));
  if (differing == 0) return {.mostly_equal = true};

  const NoiseEstimate sums = pairs.estimate_noise();
  const DamageSearch search(pairs, risk);
  const double differing_share = static_cast<double>(differing) / search.lit_pixels();
  const bool shared = noise.shared || (sums.shared && differing_share < 0.5);
  LocalDifferences found{shared || differing_share < 0.01, differing};
  if (shared) {
    found.damage = search.in_shared_noise(grades);
  } else {
    // Where little differs, the footprint was measured on the damage itself.
    found.damage = search.in_other_noise(pairs.shortfalls_beyond_neighbours(),
                                         noise.equal ? std::array<double, 2>{} : sums.spike,
                                         differing_share < 0.05 ? 1 : noise.footprint);
  }
  if (found.mostly_equal && !found.damage) {
    found.damage = lone_outlier(pairs, grades, sums.shared_spike, differing_share);
  }
  return found;
}

}  // namespace smallptcl::inline compare
