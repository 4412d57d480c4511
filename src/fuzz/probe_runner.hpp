#pragma once

#include <map>

#include "fuzz/device_run.hpp"
#include "fuzz/subject.hpp"
#include "verify/runner.hpp"

namespace smallptcl::fuzz {

/// Ends the work in hand, after an interrupt, the loss of the device or trouble of the machine's.
struct Abandoned {};

/// Runs probes in one slot of the pool, and keeps its process for as long as that can be trusted.
/// Each function may throw Abandoned.
class ProbeRunner {
 public:
  ProbeRunner(DeviceRun& run, WorkerSlot& slot) : run_(run), slot_(slot) {}

  /// `hurry` shortens the deadlines to that share.
  Result run(const Probe& probe, double hurry = 1);

  /// Which of the changes that cure known defects make it pass.
  std::vector<std::string> cures_of(const std::string& probe);

  /// The runner's own verdict: from a fresh process, and a failure is run again alone.
  Result confirm(const std::string& probe);

  /// The next probe gets a fresh process.
  void distrust() { own_.builds = SIZE_MAX; }

  bool has_hung_gpu(const Result& result) const;

 private:
  struct Wear {
    std::size_t builds = 0;
    bool unoptimised = false;
  };
  struct Spare {
    Worker worker;
    Wear wear;
  };

  Result run_in(Worker& worker, Wear& wear, const Probe& probe, double hurry) const;
  Result unless_skipped(Result result);

  DeviceRun& run_;
  WorkerSlot& slot_;
  Wear own_;
  std::map<std::string, Spare> spares_;  ///< by the cure that they have
};

/// Throws std::logic_error if the text, which is this program's own work, is no probe.
Probe own_probe(const std::string& text);

}  // namespace smallptcl::fuzz
