#pragma once

#include <string>
#include <vector>

namespace smallptcl::inline verify {

/// The seconds that one case took, in two runs of the same work.
struct TimeChange {
  std::string stage;  ///< "build" or "run"
  std::string name;   ///< empty for all cases together
  double before = 0, after = 0;
};

/// Those of one stage's times that have changed beyond the noise, after one for their sums if the
/// cases have changed as a whole. Each time was taken once, so the noise is judged by how much the
/// cases' ratios scatter.
std::vector<TimeChange> beyond_noise(std::vector<TimeChange> times);

}  // namespace smallptcl::inline verify
