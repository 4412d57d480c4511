// Building and running probes in a worker. Each function throws as Worker::call() does.
#pragma once

#include <string>
#include <vector>

#include "probe/probe.hpp"
#include "worker/worker.hpp"

namespace smallptcl::inline probe {

/// Has the worker build the probe's programs, each within the deadline, unless it holds just these.
/// Gives the build log. A build error leaves the worker alive, and a device that lacks what the
/// probe needs is `unsupported`. A new worker first sets `environment`, each entry NAME=VALUE.
std::string build_probe(Worker& worker, const Probe& probe, Deadline deadline,
                        const std::vector<std::string>& environment = {});

/// What becomes of the programs after a run. Releasing them there and then keeps a crash in doing
/// so from being laid to the next probe.
enum class Programs : std::uint8_t { release, keep };

/// Runs the probe's steps with the programs that the worker holds. Gives and throws what
/// run_steps() does.
std::vector<std::string> run_probe(Worker& worker, const Probe& probe, Deadline deadline,
                                   Programs afterwards);

/// The largest work-group that every kernel of the first program allows.
std::uint64_t probe_group_limit(Worker& worker, Deadline deadline);

/// The driver's own form of each program.
std::vector<std::string> probe_binaries(Worker& worker, Deadline deadline);

}  // namespace smallptcl::inline probe
