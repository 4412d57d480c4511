#pragma once

#include <functional>

#include "stress/round.hpp"
#include "worker/worker.hpp"

namespace smallptcl::inline stress {

/// Seconds without a sign of progress that make a hang.
struct HangTimeouts {
  double running = 60;
  double compiling = 300;
};

/// How a round stands.
struct RoundProgress {
  std::uint64_t films = 0, paths = 0;  ///< as in RoundResult
  double stalled_seconds = 0;          ///< since the last progress
};

/// Runs a round on the worker's device. Calls `on_beat` about ten times a second, even while the
/// driver hangs; what that throws ends the worker. Throws DriverError.
RoundResult run_round(Worker& worker, const Round& round, const HangTimeouts& timeouts,
                      const std::function<void(const RoundProgress&)>& on_beat);

}  // namespace smallptcl::inline stress
