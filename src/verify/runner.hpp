// Runs cases on a pool of workers. reruns.hpp has what becomes of failures.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "verify/case.hpp"

namespace smallptcl::inline verify {

struct RunnerSettings : CaseSettings {
  unsigned jobs = 0;  ///< workers at once; 0 for as many as cores and memory allow
  /// Whether a kernel that has hung a GPU is run a second time.
  bool rerun_gpu_hangs = true;
};

/// One worker of a run, on one device. It belongs to one thread.
class WorkerSlot {
 public:
  virtual ~WorkerSlot() = default;

  /// The device's place among the run's.
  virtual std::size_t device_number() const = 0;

  /// Runs a case once. Trouble of the machine's, an interrupt or a lost device gives a result that
  /// is `skipped`.
  virtual Result attempt(const Case& test) = 0;

  /// The same for work that has its own deadlines, and keeps its own processes in the slot. Between
  /// two calls, the pool may end them all.
  using Workers = std::map<std::string, Worker>;
  virtual Result attempt(const std::function<Result(Workers&)>& work) = 0;

  /// The same, but a failure is first run again, later, in another process while nothing else runs.
  /// It stays a failure unless another case or the sharing of cores explains it. `done` may be
  /// called on any thread of the run.
  virtual void check(Case test, std::function<void(Result)> done) = 0;

  /// The same without delay.
  virtual Result check_now(Case test) = 0;

  /// What the cases so far have left. Unless it is `kept`, the next has to start a process.
  enum class ProcessState { none_yet, kept, ended };
  virtual ProcessState process_state() const = 0;
};

/// Whether other processes may be the cause: they may hold the memory, or a device that takes one
/// process at a time.
bool lacks_resources(const Result& result);

/// The workers that a run will have.
unsigned job_count(const RunnerSettings& settings);

/// Spreads work over a pool of workers and over all the devices at once. `next` does one piece of
/// it, from several threads, and says whether that device may have more.
void run_on_devices(const std::vector<Device>& devices, const RunnerSettings& settings,
                    const std::function<bool(WorkerSlot&)>& next);

}  // namespace smallptcl::inline verify
