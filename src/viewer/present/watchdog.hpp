#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

#include "util/error.hpp"
#include "util/stopwatch.hpp"

namespace smallptcl::inline viewer {

/// Gives a driver in this process the deadline that it would have in a worker.
class Watchdog {
 public:
  explicit Watchdog(double timeout) : timeout_(timeout) {}

  /// Runs work that calls the driver; `activity` ends the sentence "the driver hung while ...".
  /// If poll() finds a hang meanwhile, this never returns, so that the polling thread may read
  /// what the caller owns.
  void run(const char* activity, const std::function<void()>& work);

  /// The hang, if there has been one. Another thread calls this several times a second.
  std::optional<DriverError> poll();

 private:
  void set_activity(const char* activity);

  double timeout_;
  std::mutex mutex_;
  std::condition_variable never_;
  const char* activity_ = nullptr;  ///< null outside the driver
  double waited_ = 0;
  Stopwatch since_poll_;
  bool hung_ = false;
};

}  // namespace smallptcl::inline viewer
