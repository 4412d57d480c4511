// Whether a failure has been seen before.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diagnose/workarounds.hpp"

namespace smallptcl::inline diagnose {

/// A known defect that a failure may be.
struct Resemblance {
  std::string id, title;
  std::string reason;
  std::string probe_name;      ///< empty if the defect has no probe
  std::optional<Probe> probe;  ///< which fails on this device too
};

/// The defects of any version of the device's driver that list the case, that fail at the same
/// place, or that the same switch cures; the likeliest first, and three at most. One whose probe
/// passes on the device is left out.
std::vector<Resemblance> find_resemblances(const std::string& case_name, const Reproducer& failure,
                                           const std::vector<Workaround>& workarounds,
                                           const Device& device, double timeout);

}  // namespace smallptcl::inline diagnose
