#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "worker/worker.hpp"

namespace smallptcl {

/// What a case has to work with on one device. One lasts through all of the device's cases.
struct Rig {
  Worker& worker;
  Deadline deadline;           ///< for each build and each run
  std::size_t case_count = 1;  ///< over all devices; statistical judgements share their risk
};

/// What one run of a case found, with the evidence. All text may be a driver's.
struct Finding {
  Verdict verdict = Verdict::inconclusive;
  std::string detail;  ///< one line: what was wrong, or why nothing could be said
  std::string source, options, log;
  std::string expected_png, actual_png, difference_png;  ///< empty if it has no pictures
  std::string digest;                                    ///< of the device's film, if it made one
  /// The choice on each axis, as "axis=choice", for telling which change brings a failure on.
  std::vector<std::string> traits;
};

/// One check that `verify` makes on each device.
struct Case {
  std::string name;  ///< "tracer/...", "probe/..." or "interop/..."
  /// Fills in the finding as it goes, so that a DriverError that it lets out, which becomes the
  /// verdict, still has the source beside it. A failure is run again to see whether it repeats.
  std::function<void(Rig&, Finding&)> run;
};

}  // namespace smallptcl
