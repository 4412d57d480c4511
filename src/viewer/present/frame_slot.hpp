#pragma once

#include <atomic>
#include <mutex>
#include <utility>

#include "viewer/messages.hpp"

namespace smallptcl::inline viewer {

/// Lends the presenter's texture to the main thread. While a frame waits here, the tracing thread
/// leaves the texture alone and goes on tracing, so a slow display costs it nothing.
class FrameSlot {
 public:
  bool is_free() const { return !full_; }

  /// Only while is_free().
  void offer(FinishedTexture frame) {
    const std::lock_guard lock(mutex_);
    frame_ = std::move(frame);
    full_ = true;
  }

  /// Once this returns, the texture may be deleted.
  void withdraw() {
    const std::lock_guard lock(mutex_);
    full_ = false;
  }

  /// Calls `use` with the frame, if one waits. GL must be done with it when `use` returns.
  template <class Use>
  void take(Use use) {
    const std::lock_guard lock(mutex_);
    if (full_) use(frame_);
    full_ = false;
  }

 private:
  std::mutex mutex_;
  FinishedTexture frame_;
  std::atomic<bool> full_ = false;
};

}  // namespace smallptcl::inline viewer
