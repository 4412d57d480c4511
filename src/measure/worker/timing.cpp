#include "measure/worker/timing.hpp"

#include <algorithm>
#include <bit>

#include "util/stopwatch.hpp"

namespace smallptcl::inline measure {

double best_pace(const cl::CommandQueue& queue, std::uint32_t most,
                 const std::function<void(std::uint32_t)>& enqueue) {
  const auto timed = [&](std::uint32_t amount) {
    const Stopwatch watch;
    enqueue(amount);
    queue.finish();
    return watch.seconds();
  };
  timed(1);  // some drivers compile, or move the buffers, at the first launch
  std::uint32_t amount = 1;
  double best = 0;
  const Stopwatch all;
  for (int tries = 0; tries < 6 && (tries == 0 || all.seconds() < 1);) {
    const double seconds = timed(amount);
    best = std::max(best, amount / seconds);
    if (amount / best < 0.04 && amount < most) {
      amount *= 2;
    } else {
      ++tries;
    }
  }
  return best;
}

std::size_t beyond_caches(const DeviceInfo& device) {
  // A device that is neither is most likely a simulator, and would take hours over more.
  std::uint64_t wanted = 1 << 18;
  if (device.kind == DeviceKind::cpu) wanted = 1 << 29;
  if (device.kind == DeviceKind::gpu) wanted = 1 << 30;
  return std::bit_floor(std::min({wanted, device.max_allocation, device.global_memory / 4}));
}

std::size_t busy_group(const DeviceInfo& device) {
  return device.kind == DeviceKind::gpu ? 256 : 8;
}

std::size_t busy_groups(const DeviceInfo& device) {
  return device.kind == DeviceKind::other ? device.compute_units
                                          : std::size_t{32} * device.compute_units;
}

void require_result(bool right) {
  if (!right) throw DriverError(Verdict::fail, "the timed work left a wrong result");
}

}  // namespace smallptcl::inline measure
