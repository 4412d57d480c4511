#pragma once

#include <functional>
#include <string>

#include "probe/probe.hpp"

namespace smallptcl::inline diagnose {

/// A probe's file, which may expect nothing. Then an output that it launches a kernel with, and
/// does not declare, gets one zeroed element for each work-item, and `tell` hears of it. Throws
/// bad_input.
Probe load_own_kernel(const std::string& file, const std::function<void(const std::string&)>& tell);

}  // namespace smallptcl::inline diagnose
