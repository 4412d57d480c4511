#pragma once

#include <vector>

#include "tracer/command_queue.hpp"

namespace smallptcl::inline diagnose {

/// What each launch for a tile must count, from the lengths of the oracle's paths. With inexact
/// math, every path is taken to be as long as it may be.
class ExpectedCounts {
 public:
  ExpectedCounts(const Job& job, const Batch& tile);

  /// Call it for each counted launch in turn.
  Counters next(const layout::Work& work);

 private:
  bool streams_;
  std::vector<std::uint32_t> rays_;  ///< of each path, pixel by pixel
  std::uint64_t steps_ = 0;          ///< that each lane has been given so far
};

}  // namespace smallptcl::inline diagnose
