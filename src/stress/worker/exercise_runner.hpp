#pragma once

#include "stress/worker/round_score.hpp"
#include "worker/context.hpp"

namespace smallptcl::inline stress {

/// Puts the worker's device through a round. Programs and the compute exercise's tracers last from
/// one round to the next; all else that a round makes, it drops. Throws DriverError or cl::Error,
/// unless the failure has cost the device (see RoundResult).
RoundResult run_exercise(WorkerContext& context, const Round& round, Heartbeat& heartbeat);

}  // namespace smallptcl::inline stress
