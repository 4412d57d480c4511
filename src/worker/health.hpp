#pragma once

#include <string>

#include "worker/worker.hpp"

namespace smallptcl::inline worker {

/// Has the worker start its driver now, and says whether the device answers. Whatever goes wrong is
/// left for its next request to meet.
bool warm_up(Worker& worker, Deadline deadline);

/// After a crash or a hang: why the device does not answer a fresh worker, which is tried for a
/// few seconds since a GPU's reset takes that long. Empty if it does answer.
std::string why_unhealthy(Worker& worker, Deadline deadline);

}  // namespace smallptcl::inline worker
