#pragma once

#include <map>

#include "fuzz/device_run.hpp"
#include "fuzz/subject.hpp"
#include "verify/runner.hpp"

namespace smallptcl::fuzz {

/// Ends the work in hand, after an interrupt, the loss of the device or trouble of the machine's.
struct WorkAbandoned {};

/// A kernel has hung a GPU, which ends the work on its subject.
struct GpuHang {
  std::string probe;
  Result result;
};

/// Runs probes in one slot of the pool, and keeps its processes for as long as they can be trusted.
/// Each function may throw WorkAbandoned and GpuHang.
class ProbeRunner {
 public:
  ProbeRunner(DeviceRun& run, WorkerSlot& slot) : run_(run), slot_(slot) {}

  /// The deadlines are multiplied by `time_share`, except for a run on a GPU.
  Result run(const Probe& probe, double time_share = 1);

  /// Which of the changes that cure known defects make it pass.
  std::vector<std::string> cures_of(const std::string& probe);

  /// Runs it in a fresh process. `alone` holds up all other work for a second run, if it fails.
  Result confirm(const std::string& probe, bool alone);

  /// Gives up the process if a miscompiled kernel could have written into it.
  void after_failure(const Subject& subject);

 private:
  Result run_with(const std::string& change, const Probe& probe, double time_share);
  Result screened(const Probe& probe, Result result);

  DeviceRun& run_;
  WorkerSlot& slot_;
  /// What each process may still build, by the option or the variable that it has.
  std::map<std::string, std::size_t> kernels_left_;
};

/// Throws std::logic_error if the text, which is this program's own work, is no probe.
Probe own_probe(const std::string& text);

}  // namespace smallptcl::fuzz
