#pragma once

namespace smallptcl::inline stress {

/// Seconds so far, summed over this process's threads.
struct CpuUse {
  double running = 0;
  double waiting = 0;  ///< for a processor; 0 where the system does not tell
};

CpuUse cpu_use();

}  // namespace smallptcl::inline stress
