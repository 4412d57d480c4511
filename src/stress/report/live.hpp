#pragma once

#include <vector>

#include "report/progress.hpp"
#include "stress/record.hpp"
#include "util/stopwatch.hpp"

namespace smallptcl::inline stress {

/// A line for each device on standard error: redrawn on a terminal, otherwise printed every ten
/// seconds. Faults and warnings scroll by above them.
class LiveLines {
 public:
  void show(const std::vector<StressRecord>& records);

 private:
  struct Told {
    std::size_t faults = 0, warnings = 0;
  };

  bool terminal_ = stderr_is_terminal();
  std::vector<Told> told_;
  Stopwatch since_printed_;
};

}  // namespace smallptcl::inline stress
