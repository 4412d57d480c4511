#pragma once

#include <array>
#include <optional>

#include "compare/damage.hpp"
#include "image/image.hpp"

namespace smallptcl::inline compare {

/// Two pictures are not called the same if a bias this large over the image could have hidden.
inline constexpr double weakest_resolution = 0.25;

enum class Likeness {
  same,        ///< no difference beyond noise, in a test that had the power to find one
  biased,      ///< some area is brighter or darker
  detail,      ///< pixels differ by more than their stored variance allows, with no net bias
  pattern,     ///< the differences repeat every few pixels
  damaged,     ///< a patch or a stripe differs as noise does not
  not_finite,  ///< NaN or infinity in one picture where the other has a number
  suspect,     ///< inconclusive: a few pixels differ more than noise is likely to
  clipped,     ///< inconclusive: they differ, but clamping noise at white could be the cause
  too_noisy,   ///< inconclusive: the test had too little power
};

/// An area where the pictures differ.
struct Discrepancy {
  Region area;
  std::size_t channel = 0;
  double bias = 0;  ///< second / first - 1
};

struct PictureComparison {
  Likeness likeness = Likeness::too_noisy;
  std::array<double, 3> bias{};  ///< second / first - 1 over the image, for each channel
  /// The relative bias over the image beyond which the verdict would be `biased`.
  double resolution = 0;
  /// The clearest of the smallest areas that differ, for `biased`, `detail` and `clipped`.
  std::optional<Discrepancy> worst;
  double differing_share = 0;  ///< of the image that those smallest areas cover
  std::size_t not_finite_in_one = 0, not_finite_in_both = 0;  ///< pixels
  bool used_stored_variance = false;
  LocalDifferences local;
  /// The first picture in grey; red where the second is brighter, blue where it is darker, cyan
  /// for damage, and magenta where only one is finite. Differences within the noise stay faint.
  Image heat_map;
};

/// Tests whether two renders of one size, with any numbers of samples and any seeds, show the same
/// picture. Both or neither must have levels: see round_to_levels(). `equally_noisy` says that
/// they come from one estimator and sample count. See docs/statistics.md.
PictureComparison compare_pictures(const Image& first, const Image& second, bool equally_noisy);

}  // namespace smallptcl::inline compare
