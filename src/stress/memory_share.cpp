#include <algorithm>

#include "stress/stress.hpp"
#include "util/error.hpp"

namespace smallptcl::inline stress {
namespace {

constexpr double mebibyte = 1 << 20;

bool lives_on_host(const Device& device) { return device.info.kind != DeviceKind::gpu; }

}  // namespace

std::vector<StressTarget> share_out_memory(const std::vector<Device>& devices,
                                           const MemoryRequest& request, double free_on_host) {
  const auto sharers = static_cast<double>(std::ranges::count_if(devices, lives_on_host));
  std::vector<StressTarget> targets;
  double on_host = 0;
  for (const Device& device : devices) {
    const auto whole = static_cast<double>(device.info.global_memory);
    double bytes = request.bytes + request.share * whole;
    if (bytes == 0) {
      bytes = std::min(whole / 8, lives_on_host(device)
                                      ? std::min(256 * mebibyte, free_on_host / 8 / sharers)
                                      : 1024 * mebibyte);
    }
    if (bytes > whole) {
      throw bad_input("--memory: device {} has only {:.0f} MiB", device.index, whole / mebibyte);
    }
    if (lives_on_host(device)) on_host += bytes;
    targets.push_back({device, static_cast<std::uint64_t>(bytes)});
  }
  if (on_host > 0.75 * free_on_host) {
    throw bad_input(
        "--memory: a CPU device's memory is the host's, and {:.0f} MiB in all is more than three "
        "quarters of the {:.0f} MiB that are free",
        on_host / mebibyte, free_on_host / mebibyte);
  }
  return targets;
}

}  // namespace smallptcl::inline stress
