#include "viewer/present/watchdog.hpp"

#include <algorithm>
#include <utility>

namespace smallptcl::inline viewer {

void Watchdog::run(const char* activity, const std::function<void()>& work) {
  set_activity(activity);
  try {
    work();
  } catch (...) {
    set_activity(nullptr);
    throw;
  }
  set_activity(nullptr);
}

std::optional<DriverError> Watchdog::poll() {
  const std::lock_guard lock(mutex_);
  if (activity_ == nullptr) return std::nullopt;
  // A long gap means that the whole process was stopped, as by Ctrl-Z, and the driver with it.
  waited_ += std::min(std::exchange(since_poll_, {}).seconds(), 2.0);
  hung_ = waited_ > timeout_;
  if (!hung_) return std::nullopt;
  return DriverError(Verdict::timeout,
                     fmt::format("the driver hung for {:g} s while {}", timeout_, activity_));
}

void Watchdog::set_activity(const char* activity) {
  std::unique_lock lock(mutex_);
  never_.wait(lock, [&] { return !hung_; });
  activity_ = activity;
  waited_ = 0;
  since_poll_ = {};
}

}  // namespace smallptcl::inline viewer
