#pragma once

#include <map>
#include <string>

#include "probe/worker/requests.hpp"

namespace smallptcl::inline diagnose {

/// What the driver makes of the probe on the way to its binary, by file name. It builds and runs
/// the probe once more. Empty unless data/switches.toml knows how to ask that driver.
std::map<std::string, std::string> intermediate_code(const Probe& probe, Device device,
                                                     double timeout);

}  // namespace smallptcl::inline diagnose
