#include <algorithm>
#include <numeric>
#include <ranges>
#include <span>

#include "measure/worker/gauges.hpp"
#include "measure/worker/timing.hpp"

namespace smallptcl::inline measure {

double measure_transfer(const DeviceContext& device, Gauge gauge) {
  const std::size_t bytes = beyond_caches(device.info) / 2;
  const cl::CommandQueue queue(device.context, device.device);
  const cl::Buffer on_device(device.context, CL_MEM_READ_WRITE, bytes);

  // OpenCL has no call that pins memory; drivers pin what they allocate for the host to map.
  const bool pinned = gauge == Gauge::pinned_write || gauge == Gauge::pinned_read;
  cl::Buffer staging;
  std::vector<cl_uint> pageable(pinned ? 0 : bytes / sizeof(cl_uint));
  void* host = pageable.data();
  if (pinned) {
    staging = cl::Buffer(device.context, CL_MEM_ALLOC_HOST_PTR, bytes);
    host = queue.enqueueMapBuffer(staging, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes);
  }
  const std::span words(static_cast<cl_uint*>(host), bytes / sizeof(cl_uint));
  const auto write = [&] { queue.enqueueWriteBuffer(on_device, CL_TRUE, 0, bytes, host); };
  const auto read = [&] { queue.enqueueReadBuffer(on_device, CL_TRUE, 0, bytes, host); };

  // There and back, with one of the two ways timed.
  const bool times_writes = gauge == Gauge::pageable_write || gauge == Gauge::pinned_write;
  const auto wipe = [&] { std::ranges::fill(words, 0U); };
  std::iota(words.begin(), words.end(), 1U);
  if (!times_writes) {
    write();
    wipe();
  }
  const double copies_per_second = best_pace(queue, 256, [&](std::uint32_t copies) {
    for (; copies > 0; --copies) times_writes ? write() : read();
  });
  if (times_writes) {
    wipe();
    read();
  }
  require_result(std::ranges::equal(words, std::views::iota(std::size_t{1}, words.size() + 1)));
  if (pinned) queue.enqueueUnmapMemObject(staging, host);
  queue.finish();
  return copies_per_second * static_cast<double>(bytes) / 1e9;
}

}  // namespace smallptcl::inline measure
