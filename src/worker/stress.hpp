#pragma once

#include <functional>

#include "device/stress/round.hpp"
#include "worker/worker.hpp"

namespace smallptcl {

/// Seconds without a sign of progress that make a hang.
struct Patience {
  double running = 60;
  double compiling = 300;
};

/// Runs a round on the worker's device. Calls `on_beat` about ten times a second, even while the
/// driver hangs, with the seconds since the last progress; what that throws ends the worker.
/// Throws DriverError.
RoundResult run_round(Worker& worker, const Round& round, const Patience& patience,
                      const std::function<void(double stalled_seconds)>& on_beat);

}  // namespace smallptcl
