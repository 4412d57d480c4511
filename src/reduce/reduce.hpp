// Makes a reproducer smaller for as long as it shows the fault.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "probe/worker/requests.hpp"

namespace smallptcl::inline reduce {

/// How far a reduction has come.
struct Reduction {
  std::optional<Reproducer> best;  ///< none until something has shrunk
  std::string inputs;              ///< what a tracer's were cut down to
  bool source_changed = false;     ///< so that the expected values are no longer the host's
  std::size_t lines_before = 0, trials = 0;
  double seconds = 0;
  std::string ending = "not yet";  ///< why it stopped
};

/// Runs a probe with smaller inputs, described in words, and keeps it if it fails as the first did
/// and `plainly` holds. Says whether it was kept.
using TryInputs = std::function<bool(const std::function<Probe()>& probe, const std::string& inputs,
                                     const std::function<bool(const Result&)>& plainly)>;

struct ReduceSettings {
  Device faulty, witness, oclgrind;
  double timeout = 120;  ///< for each build and each run
  double budget = 900;
  /// Hears of each smaller reproducer.
  std::function<void(const Reduction&)> on_progress;
  /// Comes before the source, if there is an oracle for other inputs.
  std::function<void(const TryInputs&)> cut_inputs;
  unsigned jobs = 1;  ///< trials at once
  Reduction earlier;  ///< to go on from
};

/// Throws Error (nothing tested) if a program that reduce_reproducer() needs is missing.
void require_reduction_tools();

/// Stops when nothing more can go, at the end of the budget, or once interrupted().
Reduction reduce_reproducer(const Reproducer& first, const ReduceSettings& settings);

/// Those of its source that are not blank.
std::size_t kernel_lines(const Probe& probe);

}  // namespace smallptcl::inline reduce
