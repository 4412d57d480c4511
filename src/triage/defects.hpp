// What data/defects.toml says of a device's driver.
#pragma once

#include <string>
#include <vector>

#include "opencl/capabilities.hpp"

namespace smallptcl::inline triage {

inline constexpr const char* unoptimised_option = "-cl-opt-disable";

struct Defect {
  std::string id, title, site;
  std::vector<std::string> cases, triggers;
  /// Settings as NAME=VALUE, but for those that only switch optimisation off.
  std::vector<std::string> cure_variables;
  std::vector<std::string> not_cures;
  bool cured_unoptimised = false;
  bool in_this_version = false;   ///< it has been seen in the device's version of the driver
  bool cures_apply_here = false;  ///< they are not known only for other versions
};

/// Those of any version of the device's driver.
std::vector<Defect> defects_of(const DeviceInfo& device);

}  // namespace smallptcl::inline triage
