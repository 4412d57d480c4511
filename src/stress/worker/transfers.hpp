// The exercises that move films about.
#pragma once

#include "render/worker/device_tracer.hpp"
#include "stress/worker/round_score.hpp"

namespace smallptcl::inline stress {

/// Traces a job once, and checks its film as mapped, as copied to pinned memory, and as read.
/// Throws DriverError (unsupported) if the variant's film is an image.
void fetch_three_ways(const DeviceContext& device, DeviceTracer& tracer, RoundScore& score,
                      std::size_t job);

/// Fills the round's share of memory with its films in random order, so that two addresses that
/// lead to one place show, and then checks every copy. Makes do with what the driver will give.
void spread_over_memory(const DeviceContext& device, const cl::Program& program, RoundScore& score);

}  // namespace smallptcl::inline stress
