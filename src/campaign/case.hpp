#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "worker/worker.hpp"

namespace smallptcl {

/// How much a tracer case traces.
enum class Effort { low, normal, high };

inline constexpr std::array<std::string_view, 3> effort_names{"low", "normal", "high"};

/// What a case has to work with on one device. One lasts through all of the device's cases.
struct Rig {
  Worker& worker;
  Deadline deadline;           ///< for each build and each run
  std::size_t case_count = 1;  ///< over all devices; statistical judgements share their risk
  Effort effort = Effort::normal;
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

  std::vector<std::string> work;  ///< the pictures that were begun, such as "8x6x3"
  /// The paths in the first picture that was not right, or else in the largest.
  double deciding_paths = 0;
  bool only_trails = false;  ///< what was wrong was the paths' digests alone
};

/// One check that `verify` makes on each device.
struct Case {
  std::string name;  ///< "tracer/...", "probe/..." or "interop/..."
  /// Fills in the finding as it goes, so that a DriverError that it lets out, which becomes the
  /// verdict, still has the source beside it. A failure is run again to see whether it repeats.
  std::function<void(Rig&, Finding&)> run;
  /// Whether it is held to the oracle's bits, and needs nothing optional of a device.
  bool basic = false;
};

}  // namespace smallptcl
