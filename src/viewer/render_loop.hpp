#pragma once

#include <exception>
#include <memory>

#include "util/output.hpp"
#include "viewer/accumulation.hpp"
#include "viewer/pacer.hpp"
#include "viewer/present/fallback.hpp"
#include "viewer/present/frame_slot.hpp"

namespace smallptcl::inline viewer {

/// Makes the pictures that are ordered, in steps so short that a new order never waits long:
/// first a sketch that takes one frame, then the picture itself. Its thread has a GL context.
class RenderLoop {
 public:
  RenderLoop(const ViewerSettings& settings, FrameSlot& slot, Watchdog& watchdog);
  ~RenderLoop() { slot_.withdraw(); }

  /// Does one step. False if there is none to do until the request changes or the slot is free.
  bool step(const ViewRequest& request);

  /// Whether outcome() is all there will be under the last request.
  bool at_rest() const { return at_rest_ || failure_; }
  /// Whether the window has no more reason to stay open.
  bool finished(const ViewRequest& request) const;

  ViewerStatus status() const;
  /// The picture at its last checkpoint.
  ViewerOutcome outcome() const;

 private:
  /// Times that are kept for one order.
  struct Clocks {
    double tracing = 0, working = 0, presenting = 0, last_checkpoint = 0;
    std::uint64_t paths = 0, frames = 0;
  };

  bool advance(const ViewRequest& request);
  /// Keeps what the picture in hand has shown against the driver, before a new one replaces it.
  void remember_fault();
  void begin(const View& view, bool sketch);
  void sketch(const ViewRequest& request);
  void refine(const ViewRequest& request);
  void checkpoint();
  bool wants_more(const ViewRequest& request) const;
  bool show(const ViewRequest& request);
  void move_down(const SharingError& error);

  const ViewerSettings& settings_;
  std::uint32_t goal_, half_;
  FrameSlot& slot_;
  PresenterFallback fallback_;
  std::unique_ptr<Presenter> presenter_;
  bool loaded_ = false;  ///< the presenter holds the accumulation's film

  PictureRequest order_;
  std::unique_ptr<Accumulation> accumulation_;
  bool is_sketch_ = false;
  Pacer sketch_pacer_, pacer_;
  Clocks clocks_;
  std::uint32_t sharp_samples_ = 0;  ///< that a sketch of full size has shown
  UpdatePace updates_{10};
  bool interrupted_ = false, unshown_ = false, at_rest_ = false;
  double shown_exposure_ = 0;
  std::string texels_;
  std::exception_ptr failure_;
  std::string failure_text_;
  std::exception_ptr earlier_fault_;
};

}  // namespace smallptcl::inline viewer
