#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "image/film.hpp"
#include "util/error.hpp"

namespace smallptcl::inline compare {

/// The relative bias of a channel that a tolerant case may show over the image, and over a tile.
inline constexpr double image_tolerance = 0.004;
inline constexpr double tile_tolerance = 0.05;
/// The share of its samples that it may lose as non-finite. The oracle loses none.
inline constexpr double lost_sample_tolerance = 0.001;
/// The chance that a whole run of sound cases sees a `fail`, at most.
inline constexpr double false_failure_risk = 1e-6;

struct StatisticalResult {
  Verdict verdict = Verdict::inconclusive;  ///< pass, fail ("visibly wrong") or inconclusive
  std::string reason;                       ///< one line
  double bias = 0;    ///< actual / expected - 1 over the image, in the channel where it is largest
  double noise = 0;   ///< the standard error of `bias`
  Region worst_tile;  ///< in the whole image's coordinates
};

/// Judges a film from inexact arithmetic against the oracle's film on the same random numbers.
/// `fail` means proven outside the tolerance, `pass` seen inside it with little noise; more samples
/// may settle `inconclusive`. `cases` is the number of judgements in the run, which share the risk.
/// The trails are ignored. Throws as require_comparable() does. See docs/statistics.md.
StatisticalResult judge_statistically(const Film& expected, const Film& actual, std::size_t cases);

/// The verdict that an inexact film's counts of samples force, if any, with its reason. A sound
/// film fails with a chance below `risk`.
std::optional<std::pair<Verdict, std::string>> judge_counts(const Film& film, double risk);

/// What the oracle and a device made of the same samples of one pixel.
struct PixelPair {
  std::uint32_t x = 0, y = 0;
  std::uint32_t samples = 0;
  std::array<std::uint64_t, 3> expected{}, actual{};
};

/// Holds scattered pixels of `image` to the same tolerances. No two pairs may share a sample. Says
/// what is proven wrong, or nothing. Sound pixels are blamed with a chance below `risk`.
std::string proven_bias(std::span<const PixelPair> pairs, const Region& image, double risk);

}  // namespace smallptcl::inline compare
