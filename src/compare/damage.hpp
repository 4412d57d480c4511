#pragma once

#include <optional>

#include "image/image.hpp"

namespace smallptcl::inline compare {

/// Pixels that differ as noise does not, such as a patch, a stripe or a wrong tile.
struct Damage {
  Region area;
  std::size_t pixels = 0;  ///< that differ in it
  bool certain = false;    ///< otherwise noise is unlikely to be the cause, but may be
};

struct LocalDifferences {
  /// The pictures agree nearly everywhere, so what differs is not the noise of other samples.
  bool mostly_equal = false;
  std::size_t differing = 0;  ///< pixels that are over 1% apart, beyond rounding
  std::optional<Damage> damage;
};

/// What is known of two pictures' noise.
struct NoiseFacts {
  bool equal = false;    ///< they come from one estimator and sample count
  bool shared = false;   ///< and from the same random numbers
  double footprint = 1;  ///< about how many pixels share their noise, under a wide filter
};

/// Looks for differences that are too small or thin to move the sums of a tile. `risk` is the
/// nominal chance that sound pictures show certain damage. See docs/statistics.md.
LocalDifferences find_damage(const Image& first, const Image& second, const NoiseFacts& noise,
                             double risk);

}  // namespace smallptcl::inline compare
