// Single changes that may make a failure go away.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "diagnose/recording.hpp"
#include "triage/switches.hpp"

namespace smallptcl::inline diagnose {

struct Workaround {
  std::string change;
  /// What must all pass for the change to be a cure; none if it was ruled out.
  std::function<std::vector<Probe>()> probes;
  bool compulsory = false;  ///< tried even when the time is up
  Verdict verdict = Verdict::inconclusive;
  std::string detail = "the time ran out";  ///< why it was not tried, or how it went wrong
  DriverSwitch driver_switch;               ///< if that is the change
};

/// Optimisation off, local size 1, the variant's own changes undone one by one, and then a change
/// on each other axis. The first two are compulsory, and so is undoing a variant's only change.
/// `only_trails` says that the film's radiance was right.
std::vector<Workaround> workarounds_for(const TracedTile& tile, bool only_trails);

/// Optimisation off, and local size 1 where that cannot change what the kernels compute.
std::vector<Workaround> workarounds_for(const Probe& probe);

/// The settings NAME=VALUE that the user `asked` for, and the driver's known switches. The first
/// are compulsory, and so are those that cure a known defect, unless the failure is a hang.
std::vector<Workaround> switches_for(const Reproducer& reproducer, const DeviceInfo& device,
                                     const std::vector<std::string>& asked);

/// Fills in the verdicts, with `workers` processes at once. `timeout` bounds each build and run.
void try_workarounds(std::vector<Workaround>& workarounds, const Device& device, unsigned workers,
                     double timeout, double seconds_left);

}  // namespace smallptcl::inline diagnose
