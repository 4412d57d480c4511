#pragma once

#include <string>
#include <vector>

#include "program/probe.hpp"
#include "worker/worker.hpp"

namespace smallptcl {

/// Has the worker build the probe's programs, each within the deadline, and keep them. Gives the
/// build log. Throws DriverError, `unsupported` if the device lacks what the probe needs.
std::string build_probe(Worker& worker, const Probe& probe, Deadline deadline);

/// Runs the probe that was built last, once. Gives the final contents of each memory that has
/// expected values, with its guard bands if it is guarded(). Throws as run_steps() does.
std::vector<std::string> run_probe(Worker& worker, const Probe& probe, Deadline deadline);

}  // namespace smallptcl
