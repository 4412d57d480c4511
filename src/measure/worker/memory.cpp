#include <algorithm>
#include <bit>
#include <numeric>

#include "measure/worker/gauges.hpp"
#include "measure/worker/timing.hpp"

namespace smallptcl::inline measure {
namespace {

constexpr std::size_t reads_per_item = 16;
constexpr std::size_t table_vectors = 256;
constexpr std::uint32_t rounds_per_sweep = 32;
constexpr std::size_t small_ring = 1024;
constexpr std::uint32_t links_per_round = 64;

/// 0 + 1 + ... + (words - 1), as a uint holds it.
cl_uint sum_below(std::uint64_t words) { return static_cast<cl_uint>(words * (words - 1) / 2); }

cl::Buffer numbered_words(const MeasuringProgram& program, std::size_t words) {
  cl::Buffer buffer = program.zeros(words * sizeof(cl_uint));
  program.launch(program.kernel("number_words", buffer), words);
  return buffer;
}

double stream_bytes_per_second(const DeviceInfo& device, const MeasuringProgram& program,
                               std::size_t width) {
  const std::size_t bytes = beyond_caches(device);
  const std::size_t words = bytes / sizeof(cl_uint);
  const std::size_t items = words / width / reads_per_item;
  const cl::Buffer data = numbered_words(program, words);
  const std::size_t group =
      program.group_for(program.kernel("stream"), std::min<std::size_t>(items, 256));
  double best = 0;
  // Which order of reading suits the memory system differs from one device to the next.
  for (const std::size_t band : {std::size_t{1}, group, items}) {
    const cl::Buffer sums = program.zeros(items * sizeof(cl_uint));
    const cl::Kernel kernel = program.kernel("stream", sums, data, static_cast<cl_uint>(band));
    best = std::max(best, best_pace(program.queue, 256, [&](std::uint32_t passes) {
                      for (; passes > 0; --passes) program.launch(kernel, items, group);
                    }));
    const std::vector<cl_uint> each = program.read<cl_uint>(sums, items);
    require_result(std::accumulate(each.begin(), each.end(), cl_uint{0}) == sum_below(words));
  }
  return best * static_cast<double>(bytes);
}

double sweep_bytes_per_second(const DeviceInfo& device, const MeasuringProgram& program,
                              std::size_t width, const char* name) {
  const std::size_t words = table_vectors * width;
  const std::size_t group = program.group_for(program.kernel(name), busy_group(device));
  const std::size_t items = group * busy_groups(device);
  const cl::Buffer data = numbered_words(program, words);
  const cl::Buffer sums = program.zeros(items * sizeof(cl_uint));
  cl::Kernel kernel = program.kernel(name, sums, data, rounds_per_sweep - 1);
  std::uint32_t last_sweeps = 0;
  const double sweeps_per_second =
      best_pace(program.queue, most_rounds / rounds_per_sweep, [&](std::uint32_t sweeps) {
        last_sweeps = sweeps;
        kernel.setArg(3, sweeps * rounds_per_sweep);
        program.launch(kernel, items, group);
      });
  require_result(program.read<cl_uint>(sums, items) ==
                 std::vector<cl_uint>(items, last_sweeps * sum_below(words)));
  return sweeps_per_second * static_cast<double>(items * words * sizeof(cl_uint));
}

}  // namespace

double measure_bandwidth(const DeviceContext& device, Gauge gauge) {
  const DeviceInfo& info = device.info;
  // A CPU streams best by whole cache lines.
  const bool by_lines = gauge == Gauge::global_bandwidth && info.kind == DeviceKind::cpu;
  const std::size_t width = by_lines ? 16 : std::bit_floor(std::clamp(info.vector_width, 4U, 16U));
  const MeasuringProgram program(device, "bandwidth.cl",
                                 fmt::format("-DWORDS=uint{} -DREADS={}", width, reads_per_item));
  if (gauge == Gauge::global_bandwidth) {
    return stream_bytes_per_second(info, program, width) / 1e9;
  }
  const char* name = gauge == Gauge::local_bandwidth ? "sweep_local" : "sweep_cached";
  if (gauge == Gauge::constant_bandwidth) name = "sweep_constant";
  return sweep_bytes_per_second(info, program, width, name) / 1e9;
}

double measure_latency(const DeviceContext& device, Gauge gauge) {
  const MeasuringProgram program(device, "latency.cl", fmt::format("-DSMALL_RING={}", small_ring));
  const bool large = gauge == Gauge::global_latency;
  const cl_uint spacing = large ? 32 : 1;  // a cache line for each link
  const std::size_t words = large ? beyond_caches(device.info) / sizeof(cl_uint) : small_ring;
  const auto links = static_cast<cl_uint>(words / spacing);
  const cl::Buffer ring = program.zeros(words * sizeof(cl_uint));
  program.launch(program.kernel("link_ring", ring, spacing), links);

  const char* name = gauge == Gauge::local_latency ? "chase_local" : "chase_global";
  if (gauge == Gauge::constant_latency) name = "chase_constant";
  const cl::Buffer place = program.zeros(sizeof(cl_uint));
  cl::Kernel kernel = program.kernel(name, place, ring);
  std::uint64_t followed = 0;
  const double rounds_per_second = best_pace(program.queue, most_rounds, [&](std::uint32_t rounds) {
    kernel.setArg(2, rounds);
    program.launch(kernel, 1, 1);
    followed += std::uint64_t{rounds} * links_per_round;
  });
  // Whole laps of the ring end where they began, as no work at all would.
  if (followed % links == 0) {
    kernel.setArg(2, cl_uint{1});
    program.launch(kernel, 1, 1);
    followed += links_per_round;
  }
  cl_uint link = 0;
  for (followed %= links; followed > 0; --followed) link = link * 1664525U + 1013904223U;
  require_result(program.read<cl_uint>(place, 1).front() == link % links * spacing);
  return 1e9 / (rounds_per_second * links_per_round);
}

}  // namespace smallptcl::inline measure
