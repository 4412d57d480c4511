// What the measurements share.
#pragma once

#include <cstdint>
#include <functional>

#include "opencl/measuring_program.hpp"

namespace smallptcl::inline measure {

/// Some drivers cut a work-item off after 65,535 rounds of its loops.
inline constexpr std::uint32_t most_rounds = 1 << 15;

/// Times enqueue(amount) until the queue is empty, for a power of two up to `most` that takes some
/// tens of milliseconds. Returns the best amount per second of several tries.
double best_pace(const cl::CommandQueue& queue, std::uint32_t most,
                 const std::function<void(std::uint32_t amount)>& enqueue);

/// A power of two of bytes that is far more than a cache holds, if the device has room for it.
std::size_t beyond_caches(const DeviceInfo& device);

/// Work-items in a group, and groups, that keep the whole device busy.
std::size_t busy_group(const DeviceInfo& device);
std::size_t busy_groups(const DeviceInfo& device);

/// Throws DriverError (fail) unless `right`.
void require_result(bool right);

}  // namespace smallptcl::inline measure
