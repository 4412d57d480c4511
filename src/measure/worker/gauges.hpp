// What can be measured of a device.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "worker/context.hpp"

namespace smallptcl::inline measure {

enum class Gauge : std::uint8_t {
  fp32,
  fp64,
  fp32_one_group,
  global_bandwidth,
  cached_bandwidth,
  constant_bandwidth,
  local_bandwidth,
  global_latency,
  cached_latency,
  constant_latency,
  local_latency,
  pageable_write,
  pageable_read,
  pinned_write,
  pinned_read
};

/// Indexed by Gauge. Each ends in its unit; a gigabyte is 10^9 bytes.
inline constexpr std::array<std::string_view, 15> gauge_names{
    "fp32_gflops",        "fp64_gflops",         "fp32_one_group_gflops", "global_read_gbps",
    "cached_read_gbps",   "constant_read_gbps",  "local_read_gbps",       "global_latency_ns",
    "cached_latency_ns",  "constant_latency_ns", "local_latency_ns",      "pageable_write_gbps",
    "pageable_read_gbps", "pinned_write_gbps",   "pinned_read_gbps"};

// Each gives the best of several timings, and throws DriverError (fail) if the timed work left a
// wrong result: work that was skipped would look like speed. They may throw cl::Error.

/// For the first three gauges. A multiply-add counts as two operations.
double measure_arithmetic(const DeviceContext& device, Gauge gauge);
double measure_bandwidth(const DeviceContext& device, Gauge gauge);
double measure_latency(const DeviceContext& device, Gauge gauge);
double measure_transfer(const DeviceContext& device, Gauge gauge);

struct Measure {
  static constexpr std::string_view name = "being timed";
  Gauge gauge = Gauge::fp32;

  double serve(WorkerContext& context) const {
    const DeviceContext& device = context.device();
    if (gauge < Gauge::global_bandwidth) return measure_arithmetic(device, gauge);
    if (gauge < Gauge::global_latency) return measure_bandwidth(device, gauge);
    if (gauge < Gauge::pageable_write) return measure_latency(device, gauge);
    return measure_transfer(device, gauge);
  }
};

}  // namespace smallptcl::inline measure
