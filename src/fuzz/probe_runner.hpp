#pragma once

#include <map>

#include "fuzz/device_run.hpp"
#include "fuzz/subject.hpp"
#include "verify/runner.hpp"

namespace smallptcl::fuzz {

/// Ends the work in hand, after an interrupt, the loss of the device or trouble of the machine's.
struct Abandoned {};

/// Runs probes in one slot of the pool, and keeps its processes for as long as they can be trusted.
/// Each function may throw Abandoned.
class ProbeRunner {
 public:
  ProbeRunner(DeviceRun& run, WorkerSlot& slot) : run_(run), slot_(slot) {}

  /// `hurry` shortens the deadlines to that share.
  Result run(const Probe& probe, double hurry = 1);

  /// Which of the changes that cure known defects make it pass.
  std::vector<std::string> cures_of(const std::string& probe);

  /// Runs it in a fresh process. `alone` holds up all other work for a second run, if it fails.
  Result confirm(const std::string& probe, bool alone);

  /// Ends the process if a miscompiled kernel could have written into it.
  void after_failure(const Subject& subject);

  bool has_hung_gpu(const Result& result) const;

 private:
  struct UsedWorker {
    Worker worker;
    std::size_t kernels = 0;
  };

  bool is_gpu() const { return run_.device.info.kind == DeviceKind::gpu; }
  Result run_with(const std::string& change, const Probe& probe, double hurry);
  Result unless_skipped(Result result);

  DeviceRun& run_;
  WorkerSlot& slot_;
  std::map<std::string, UsedWorker> processes_;  ///< by the option or the variable that they have
};

/// Throws std::logic_error if the text, which is this program's own work, is no probe.
Probe own_probe(const std::string& text);

}  // namespace smallptcl::fuzz
