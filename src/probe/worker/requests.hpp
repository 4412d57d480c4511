// Building and running probes in a worker.
#pragma once

#include <string>
#include <vector>

#include "probe/probe.hpp"
#include "worker/result.hpp"
#include "worker/worker.hpp"

namespace smallptcl::inline probe {

/// What becomes of the programs after a run. Releasing them there and then keeps a crash in doing
/// so from being laid to the next probe; kept, they are built again only when the source changes.
enum class Programs : std::uint8_t { release, keep };

/// Builds, runs and judges a probe. The deadline is for each build and for the run. Throws
/// bad_input if the compiler shows that a user's probe launches a kernel with the wrong number of
/// arguments.
Result run_probe(Worker& worker, const Probe& probe, Deadline deadline, Programs afterwards,
                 std::optional<Deadline> own_for_the_run = {});

/// Builds the programs now for one later run_probe() in this process. Whatever goes wrong is left
/// for that to meet.
void build_ahead(Worker& worker, const Probe& probe, Deadline deadline);

/// The largest work-group that every kernel of the first program allows; SIZE_MAX if the driver
/// fails.
std::uint64_t probe_group_limit(Worker& worker, const Probe& probe, Deadline deadline);

/// The driver's own form of each program; none if the driver fails.
std::vector<std::string> probe_binaries(Worker& worker, const Probe& probe, Deadline deadline);

/// A probe, and what a faulty driver made of it.
struct Reproducer {
  Probe probe;
  Result result;
  std::vector<std::string> binaries;  ///< one for each program, if the driver gave them
};

/// A worker of its own for probes that differ little from one to the next.
struct Replayer {
  Replayer(const Device& device, double seconds) : worker(device), deadline{seconds} {}
  Result run(const Probe& probe) { return run_probe(worker, probe, deadline, Programs::keep); }

  Worker worker;
  Deadline deadline;
};

}  // namespace smallptcl::inline probe
