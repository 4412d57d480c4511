#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "interop/gl_window.hpp"
#include "util/stopwatch.hpp"
#include "viewer/present/frame_slot.hpp"
#include "viewer/viewer.hpp"

namespace smallptcl {

class Studio;

/// Runs a Studio beside the main thread, which therefore never waits for a device or a compiler.
/// All calls are the main thread's.
class TracingThread {
 public:
  TracingThread(const ViewerSettings& settings, const GlWindow& window, Wishes wishes);
  TracingThread(const TracingThread&) = delete;
  TracingThread& operator=(const TracingThread&) = delete;
  ~TracingThread();

  /// Call it after taking a frame too.
  void wish(const Wishes& wishes);
  void save(const SaveRequest& request);
  /// Ends the thread once all that is to be saved is ready. Frames must be taken until ended().
  void close();

  FrameSlot& slot() { return slot_; }
  Status status();
  /// What has come of the saves since the last call.
  std::vector<Notice> take_notices();
  bool ended() const;
  /// Set once a driver has hung in this process. The thread then never ends.
  std::optional<DriverError> hang() { return watchdog_.poll(); }
  /// Only once it has ended or hung.
  ViewerOutcome take_outcome();

 private:
  void run();
  void work(Studio& studio);
  void finish_save(const Studio& studio, const SaveRequest& save);

  const ViewerSettings& settings_;
  GlWindow context_;
  FrameSlot slot_;
  Watchdog watchdog_;

  mutable std::mutex mutex_;
  std::condition_variable woken_;
  Wishes wishes_;
  std::deque<SaveRequest> saves_;
  std::vector<Notice> notices_;
  Status status_;
  std::optional<Stopwatch> step_watch_;
  Stopwatch since_closing_;
  ViewerOutcome outcome_;
  const Studio* working_ = nullptr;  ///< until outcome_ is set
  bool news_ = false, closing_ = false, abandoned_ = false, ended_ = false;

  std::thread thread_;
};

}  // namespace smallptcl
