// Probes that are built once and run many times. Each function throws as Worker::call() does.
#pragma once

#include <string>
#include <vector>

#include "program/probe.hpp"
#include "worker/worker.hpp"

namespace smallptcl {

/// Has the worker build the probe's programs, unless it holds just these, and gives the build log.
/// A build error leaves the worker alive. A new worker first sets the variables of `environment`,
/// each written NAME=VALUE.
std::string keep_programs(Worker& worker, const Probe& probe,
                          const std::vector<std::string>& environment, Deadline deadline);

/// Runs the probe's steps with the programs that are kept. Gives what run_steps() does.
std::vector<std::string> replay_steps(Worker& worker, const Probe& probe, Deadline deadline);

/// The largest work-group that every kernel of the first program allows.
std::uint64_t kept_group_limit(Worker& worker, Deadline deadline);

/// The driver's own form of each program.
std::vector<std::string> kept_binaries(Worker& worker, Deadline deadline);

}  // namespace smallptcl
