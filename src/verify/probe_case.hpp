#pragma once

#include <map>
#include <string>
#include <vector>

#include "probe/library.hpp"
#include "probe/probe.hpp"
#include "verify/case.hpp"

namespace smallptcl::inline verify {

/// The case that builds, runs and judges a probe. Running it throws bad_input if the driver's
/// compiler shows that a user's probe launches a kernel with the wrong number of arguments.
Case probe_case(const std::string& name, Probe probe);

}  // namespace smallptcl::inline verify
