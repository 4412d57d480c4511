#include <algorithm>
#include <bit>

#include "measure/worker/gauges.hpp"
#include "measure/worker/timing.hpp"

namespace smallptcl::inline measure {
namespace {

constexpr std::size_t chains = 12;
constexpr std::size_t muladds_per_round = 16 * chains;

template <class Real>
double gflops(const DeviceContext& device, const char* muladd, std::size_t width, bool one_group) {
  const MeasuringProgram program(
      device, "peak.cl",
      fmt::format("-DREAL={}{} -DMULADD={}", sizeof(Real) == sizeof(float) ? "float" : "double",
                  width > 1 ? std::to_string(width) : "", muladd));
  cl::Kernel kernel = program.kernel("multiply_add");
  const std::size_t group =
      program.group_for(kernel, busy_group(device.info) * (one_group ? 4 : 1));
  const std::size_t items = one_group ? group : group * busy_groups(device.info);
  const cl::Buffer totals = program.zeros(items * width * sizeof(Real));
  const cl::Buffer starts = program.zeros(chains * width * sizeof(Real));
  kernel = program.kernel("multiply_add", totals, starts, cl_int{1});

  std::uint32_t last_rounds = 0;
  const double rounds_per_second = best_pace(program.queue, most_rounds, [&](std::uint32_t rounds) {
    kernel.setArg(3, last_rounds = rounds);
    program.launch(kernel, items, group);
  });
  const auto expected = static_cast<Real>(last_rounds * muladds_per_round);
  require_result(program.read<Real>(totals, items * width) ==
                 std::vector<Real>(items * width, expected));
  return rounds_per_second * static_cast<double>(2 * muladds_per_round * items * width) / 1e9;
}

/// Where fma is emulated, mad is quicker; where mad is not fused, fma is.
template <class Real>
double best_gflops(const DeviceContext& device, cl_uint native_width, bool one_group) {
  const std::size_t width = std::bit_floor(std::clamp(native_width, 1U, 16U));
  const double by_mad = gflops<Real>(device, "mad", width, one_group);
  const bool emulated = sizeof(Real) == sizeof(float) &&
                        (device.device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_FMA) == 0;
  return emulated ? by_mad : std::max(by_mad, gflops<Real>(device, "fma", width, one_group));
}

}  // namespace

double measure_arithmetic(const DeviceContext& device, Gauge gauge) {
  if (gauge != Gauge::fp64) {
    return best_gflops<float>(device, device.info.vector_width, gauge == Gauge::fp32_one_group);
  }
  if (!device.info.doubles) throw DriverError(Verdict::unsupported, "no double precision");
  return best_gflops<double>(device, device.device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE>(),
                             false);
}

}  // namespace smallptcl::inline measure
