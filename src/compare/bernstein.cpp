#include "compare/bernstein.hpp"

#include <algorithm>
#include <cmath>

namespace smallptcl::inline compare {

void DifferencePool::add(double difference) {
  sum_ += difference;
  squares_ += difference * difference;
  for (std::size_t clamp = 0; clamp < clamps.size(); ++clamp) {
    const double size = std::min(std::abs(difference) / clamps[clamp], 1.0);
    Moments& side = sides_[clamp][difference < 0 ? 1 : 0];
    side.sum += size;
    side.squares += size * size;
  }
}

DifferencePool& DifferencePool::operator+=(const DifferencePool& other) {
  sum_ += other.sum_;
  squares_ += other.squares_;
  for (std::size_t clamp = 0; clamp < clamps.size(); ++clamp) {
    for (std::size_t side = 0; side < 2; ++side) {
      sides_[clamp][side].sum += other.sides_[clamp][side].sum;
      sides_[clamp][side].squares += other.sides_[clamp][side].squares;
    }
  }
  return *this;
}

double DifferencePool::noise() const { return std::sqrt(squares_); }

// An empirical Bernstein bound. For independent x in [-1, 1] and a stake s in (0, 1), the product
// of (1 + s x) has a mean of at most exp(s * expected sum). So by Markov's inequality
//   expected sum >= (sum of log(1 + s x) - log(1 / risk)) / s,
// and log(1 + s x) >= s x - k x^2, where k is the value that gives equality at x = 1 or x = -1.
// The values need not share one distribution, and pixels do not.
double DifferencePool::proven_distance(double risk) const {
  constexpr std::array stakes{0.95, 0.5, 0.25, 0.125, 0.06, 0.03, 0.01};
  const double surprise = std::log(2 * clamps.size() * stakes.size() / risk);
  double distance = 0;
  for (const double stake : stakes) {
    const double cost_for = stake - std::log1p(stake);
    const double cost_against = -stake - std::log1p(-stake);
    for (std::size_t clamp = 0; clamp < clamps.size(); ++clamp) {
      for (std::size_t side = 0; side < 2; ++side) {
        const Moments& with = sides_[clamp][side];
        const Moments& against = sides_[clamp][1 - side];
        const double margin =
            (cost_for * with.squares + cost_against * against.squares + surprise) / stake;
        distance = std::max(distance, (with.sum - against.sum - margin) * clamps[clamp]);
      }
    }
  }
  return distance;
}

double binomial_surprise(double count, double trials, double chance) {
  const double share = count / trials;
  if (!(share > chance)) return 0;
  const double rest = share < 1 ? (trials - count) * std::log((1 - share) / (1 - chance)) : 0;
  return count * std::log(share / chance) + rest;
}

}  // namespace smallptcl::inline compare
