#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "util/error.hpp"
#include "worker/result.hpp"
#include "worker/worker.hpp"

namespace smallptcl::inline verify {

/// How much a tracer case traces.
enum class Effort { low, normal, high };

inline constexpr std::array<std::string_view, 3> effort_names{"low", "normal", "high"};

/// What a case has to work with on one device. One lasts through all of the device's cases.
struct CaseContext {
  Worker& worker;
  Deadline deadline;           ///< for each build and each run
  std::size_t case_count = 1;  ///< over all devices; statistical judgements share their risk
  Effort effort = Effort::normal;
};

/// One check that `verify` makes on each device.
struct Case {
  std::string name;  ///< "tracer/...", "probe/..." or "interop/..."
  /// Fills in the finding as it goes, so that a DriverError that it lets out, which becomes the
  /// verdict, still has the source beside it. A failure is run again to see whether it repeats.
  std::function<void(CaseContext&, Finding&)> run;
  /// Whether it is held to the oracle's bits, and needs nothing optional of a device.
  bool basic = false;
};

}  // namespace smallptcl::inline verify
