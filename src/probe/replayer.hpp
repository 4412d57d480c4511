#pragma once

#include <string>
#include <vector>

#include "probe/probe.hpp"
#include "worker/worker.hpp"

namespace smallptcl::inline probe {

/// What came of running a probe once. All text may be a driver's.
struct Outcome {
  Verdict verdict = Verdict::inconclusive;
  std::string detail;
  std::string build_log, output;
  /// Of each memory with expected values, less its guard bands. Empty unless it passed or failed.
  std::vector<std::string> contents;
};

/// Runs and judges probes on one device, and builds only when the source changes.
class Replayer {
 public:
  /// `seconds` bounds each build and each run. `environment` is for the driver, as NAME=VALUE.
  Replayer(const Device& device, double seconds, std::vector<std::string> environment = {});

  /// A DriverError becomes the verdict.
  Outcome run(const Probe& probe);

  /// The largest work-group that the probe's kernels allow, or SIZE_MAX if the driver fails.
  std::size_t group_limit(const Probe& probe);

  /// One for each program; none if the driver fails.
  std::vector<std::string> binaries(const Probe& probe);

  /// The next run has a fresh process.
  void restart() { worker_.stop(); }
  void set_timeout(double seconds) { deadline_.seconds = seconds; }

 private:
  Worker worker_;
  Deadline deadline_;
  std::vector<std::string> environment_;
};

}  // namespace smallptcl::inline probe
