#pragma once

#include <string>
#include <vector>

#include "viewer/viewer.hpp"

namespace smallptcl::inline viewer {

/// Goes down the paths, and never up again.
class PresenterFallback {
 public:
  PresenterFallback(const ViewerSettings& settings, Watchdog& watchdog);

  /// A presenter on the best path that is left and that passes its trial. Throws as give_up()
  /// does, or SharingError if the path fails here after it worked in the worker.
  std::unique_ptr<Presenter> open();

  /// Leaves the present path. If it is a forced one, throws DriverError instead.
  void give_up(Verdict verdict, const std::string& cause);

  Presentation path() const { return path_; }
  /// Whether a forced path has failed, which leaves none.
  bool exhausted() const { return exhausted_; }
  /// A line for each path that was left.
  const std::vector<std::string>& refusals() const { return refusals_; }

 private:
  const ViewerSettings& settings_;
  Watchdog& watchdog_;
  Presentation path_;
  bool exhausted_ = false;
  std::vector<std::string> refusals_;
};

}  // namespace smallptcl::inline viewer
