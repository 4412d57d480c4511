#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "interop/gl_window.hpp"
#include "util/stopwatch.hpp"
#include "viewer/present/frame_slot.hpp"
#include "viewer/viewer.hpp"

namespace smallptcl::inline viewer {

class RenderLoop;

/// Runs a RenderLoop beside the main thread, which therefore never waits for a device or a
/// compiler. All calls are the main thread's.
class TracingThread {
 public:
  TracingThread(const ViewerSettings& settings, const GlWindow& window, ViewRequest request);
  ~TracingThread();

  /// Call it after taking a frame too.
  void request(const ViewRequest& request);
  void save(const SaveRequest& request);
  /// Ends the thread once all that is to be saved is ready. Frames must be taken until ended().
  void close();

  FrameSlot& slot() { return slot_; }
  ViewerStatus status();
  /// What has come of the saves since the last call.
  std::vector<Notice> take_notices();
  bool ended() const { return ended_; }
  /// Set once a driver has hung in this process. The thread then never ends.
  std::optional<DriverError> hang() { return watchdog_.poll(); }
  /// Only once it has ended or hung.
  ViewerOutcome take_outcome();

 private:
  void run();
  void work(RenderLoop& loop);
  void finish_save(const RenderLoop& loop, const SaveRequest& save);

  const ViewerSettings& settings_;
  GlWindow context_;
  FrameSlot slot_;
  Watchdog watchdog_;

  std::mutex mutex_;
  std::condition_variable woken_;
  ViewRequest request_;
  std::deque<SaveRequest> saves_;
  std::vector<Notice> notices_;
  ViewerStatus status_;
  std::optional<Stopwatch> step_watch_;
  Stopwatch since_closing_;
  ViewerOutcome outcome_;
  const RenderLoop* working_ = nullptr;  ///< until outcome_ is set
  bool news_ = false, closing_ = false, abandoned_ = false;
  std::atomic<bool> ended_ = false;

  std::thread thread_;
};

}  // namespace smallptcl::inline viewer
