#pragma once

#include <array>

namespace smallptcl::inline compare {

/// Pools independent differences, and bounds their expected sum without assuming a distribution.
///
/// Each difference is kept under several clamps: a tight one proves a small shift of every value,
/// a wide one a large shift of a few. Clamping adds no bias where both sides of a difference are
/// drawn alike.
class DifferencePool {
 public:
  void add(double difference);
  DifferencePool& operator+=(const DifferencePool& other);

  /// The sum of the differences, unclamped.
  double sum() const { return sum_; }
  /// Its standard error, were the differences all noise.
  double noise() const;
  /// How far from zero the expected sum of clamped differences is shown to lie; 0 if not at all.
  /// It overstates with a probability below `risk`.
  double proven_distance(double risk) const;

 private:
  static constexpr std::array clamps{1. / 256, 1. / 64, 1. / 16, 1. / 4, 1., 4.};

  /// Of the differences on one side of zero, in units of the clamp.
  struct Moments {
    double sum = 0, squares = 0;
  };

  double sum_ = 0, squares_ = 0;
  std::array<std::array<Moments, 2>, clamps.size()> sides_{};
};

/// Chernoff's bound: the logarithm of one over the most that the chance of `count` or more events
/// can be, in independent trials whose mean chance is `chance`. 0 for no more than are expected.
double binomial_surprise(double count, double trials, double chance);

}  // namespace smallptcl::inline compare
