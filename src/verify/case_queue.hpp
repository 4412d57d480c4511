// Which case a worker of `verify` runs next. This decides how long a run takes, and no verdict.
#pragma once

#include <atomic>
#include <functional>
#include <span>
#include <vector>

#include "verify/runner.hpp"

namespace smallptcl::inline verify {

/// Hands out each case once on each device. For any thread.
class CaseQueue {
 public:
  CaseQueue(std::span<const Case> cases, const std::vector<Device>& devices);

  /// Calls `run` with the index of the next case of the worker's device. False if there is none.
  bool give_next(WorkerSlot& slot, const std::function<void(WorkerSlot&, std::size_t)>& run);

 private:
  struct Progress {
    std::atomic<std::size_t> taken = 0, workers = 0;
    std::atomic<std::size_t> busy = 0;  ///< workers with a case that should leave them a process
  };

  std::size_t cases_left(const Progress& progress) const;
  bool others_suffice(const Progress& progress) const;
  void delay_start(WorkerSlot::ProcessState state, Progress& progress) const;

  const std::vector<Device>& devices_;
  std::vector<std::size_t> order_;
  std::size_t with_options_ = 0;  ///< the last so many in that order
  std::vector<Progress> progress_;
};

}  // namespace smallptcl::inline verify
