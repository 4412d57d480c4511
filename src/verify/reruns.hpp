// The runner's policy for failures: each is run again while nothing else runs.
#pragma once

#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <vector>

#include "util/stopwatch.hpp"
#include "verify/device_state.hpp"

namespace smallptcl::inline verify {

/// Some drivers keep the options of one build for the next, but none the version of the language.
bool are_plain(const std::string& options);

/// Whether the process may run another case, and nothing of this one can reach it. A CPU's kernel
/// may write anywhere in its process, but a GPU's only to memory that is given up with its case.
bool leaves_no_trace(const Device& device, const Result& result);

/// The process for a rerun. If it starts at once, its first answer shows the device to be alive.
struct FreshWorker {
  explicit FreshWorker(const Device& device) : worker(device) {}

  Worker worker;
  std::optional<double> answered;  ///< by the run's clock
  std::mutex building;
};

/// A first run that has to be repeated.
struct Rerun {
  DeviceState* state = nullptr;
  Case test;
  std::function<void(Result)> done;
  Result first, second;
  double begin = 0, end = 0;  ///< by the run's clock
  bool shared = false;        ///< other cases ran meanwhile
  std::shared_future<std::unique_ptr<FreshWorker>> fresh;
  std::future<void> built;  ///< ahead, in that process

  /// Whether a kernel or a transfer may have been under way when it failed.
  bool reached_device(const Result& result) const {
    return result.verdict != Verdict::crash || result.build_seconds > 0 ||
           std::holds_alternative<Route>(test.what);
  }
  /// Whether its first run may have failed other cases too. Processes on a CPU cannot.
  bool harms_others() const;
};

class RerunQueue {
 public:
  RerunQueue(const RunnerSettings& settings, unsigned jobs) : settings_(settings), jobs_(jobs) {}

  /// The run's clock.
  double seconds() const { return clock_.seconds(); }

  /// To be held during a first run. No rerun begins meanwhile, and one that waits goes first.
  std::shared_lock<std::shared_mutex> lock_for_first_run();

  /// If the failure may have harmed the device, waits until that has been asked whether it is
  /// alive.
  void add(Rerun rerun);

  /// Runs all that are queued and calls their `done`, if one is urgent or if `now`.
  void run(bool now);

 private:
  bool is_urgent(const Rerun& each) const;
  decltype(Rerun::fresh) worker_for(const Rerun& each) const;
  std::future<void> build_meanwhile(const Rerun& each) const;

  // These are called only while no first run is under way.
  void run_all_again(std::vector<Rerun>& reruns);
  void run_again(Rerun& each, const std::vector<Rerun>& all);
  void check_health(DeviceState& state, Worker& worker, const std::vector<Rerun>& all);
  void end_idle_processes(DeviceState& state, const std::vector<Rerun>& all);
  void end_in_background(Worker& worker);

  bool is_explained(const Rerun& each, const std::vector<Rerun>& all) const;
  Result conclude(const Rerun& each, const std::vector<Rerun>& all) const;

  const RunnerSettings& settings_;
  unsigned jobs_;
  Stopwatch clock_;
  std::mutex turnstile_;
  std::shared_mutex alone_;
  std::vector<std::future<void>> endings_;
  std::mutex mutex_;  ///< for reruns_
  std::vector<Rerun> reruns_;
};

}  // namespace smallptcl::inline verify
