#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <set>
#include <string>

#include "util/interrupt.hpp"
#include "verify/runner.hpp"

namespace smallptcl::inline verify {

/// What the threads of a run know of one device.
class DeviceState {
 public:
  explicit DeviceState(const Device& own) : device(own) {}

  /// Why it runs nothing more; empty while it does.
  std::string obstacle() {
    const std::lock_guard lock(mutex_);
    return interrupted() ? "interrupted" : loss_;
  }
  void mark_lost(const std::string& cause) {
    const std::lock_guard lock(mutex_);
    loss_ = cause;
  }

  /// An obstacle or a HostError gives a result that is `skipped`.
  Result run_once(const std::function<Result()>& work) {
    std::string cause = obstacle();
    try {
      if (cause.empty()) return work();
    } catch (const HostError& error) {
      cause = error.what();
    }
    return {.detail = "not run: " + cause, .skipped = true};
  }

  void add_slot(WorkerSlot::Workers& workers) {
    const std::lock_guard lock(mutex_);
    slots_.insert(&workers);
  }
  void remove_slot(WorkerSlot::Workers& workers) {
    const std::lock_guard lock(mutex_);
    slots_.erase(&workers);
  }
  /// Only while nothing runs.
  void end_slots_processes() {
    const std::lock_guard lock(mutex_);
    for (WorkerSlot::Workers* workers : slots_) workers->clear();
  }

  const Device& device;
  std::atomic<bool> finished = false;  ///< all of its work has been handed out
  std::string suspect;  ///< a case that may have harmed it since it last answered; for reruns only

 private:
  std::mutex mutex_;
  std::string loss_;
  std::set<WorkerSlot::Workers*> slots_;
};

}  // namespace smallptcl::inline verify
