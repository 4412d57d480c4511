#include "render/worker/native_accuracy.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "opencl/measuring_program.hpp"
#include "util/error.hpp"

namespace smallptcl::inline render {
namespace {

constexpr std::size_t count = 4096;
constexpr double allowed_error = 0x1p-10;  // what the kernel's Newton steps make up for
constexpr float unwritten = -12345;
/// The tracer's lengths and their squares lie between these powers of two.
constexpr double least_exponent = -120, most_exponent = 64;

/// In the order of kernels/measure/native.cl.
struct Function {
  const char* name;
  bool of_angle;  ///< its error is absolute; otherwise relative
  double (*exact)(double);
};
constexpr std::array<Function, 4> functions{{
    {"native_recip", false, [](double x) { return 1 / x; }},
    {"native_rsqrt", false, [](double x) { return 1 / std::sqrt(x); }},
    {"native_sin", true, [](double x) { return std::sin(x); }},
    {"native_cos", true, [](double x) { return std::cos(x); }},
}};

std::vector<float> native_values(const DeviceContext& device, const Job& job,
                                 std::vector<float>& numbers, std::vector<float>& angles) {
  const std::size_t lanes = job.variant.lanes();
  const std::string type = lanes > 1 ? fmt::format("float{}", lanes) : "float";
  const MeasuringProgram program(device, "native.cl",
                                 fmt::format("-DReal={} {}", type, job.source.options));
  const auto buffer_of = [&](std::vector<float>& values) {
    return cl::Buffer(device.context, CL_MEM_COPY_HOST_PTR, values.size() * sizeof(float),
                      values.data());
  };
  std::vector<float> results(functions.size() * count, unwritten);
  const std::array buffers{buffer_of(numbers), buffer_of(angles), buffer_of(results)};
  program.launch(program.kernel("native_values", buffers[0], buffers[1], buffers[2]), count / lanes,
                 0);
  return program.read<float>(buffers[2], results.size());
}

}  // namespace

void require_fine_native_functions(const DeviceContext& device, const Job& job) {
  if (!job.variant.is("math=native")) return;
  std::vector<float> numbers(count);
  std::vector<float> angles(count);
  for (std::size_t i = 0; i < count; ++i) {
    // An irrational step, so that no table in the driver is met only at its entries.
    const double share = std::fmod(static_cast<double>(i) * std::numbers::phi, 1);
    numbers[i] = static_cast<float>(std::exp2(std::lerp(least_exponent, most_exponent, share)));
    angles[i] = static_cast<float>((share - 0.5) * std::numbers::pi);
  }
  const std::vector<float> results = native_values(device, job, numbers, angles);
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i] == unwritten) {
      throw DriverError(Verdict::fail, "a kernel that calls native functions left work undone");
    }
    const Function& function = functions[i / count];
    const float argument = (function.of_angle ? angles : numbers)[i % count];
    const double exact = function.exact(argument);
    if (std::abs(results[i] - exact) <= allowed_error * (function.of_angle ? 1 : exact)) continue;
    throw DriverError(Verdict::unsupported,
                      fmt::format("the device's native functions are too coarse to trace with, "
                                  "which OpenCL allows: {}({:.6g}) gives {:.6g} for {:.6g}",
                                  function.name, argument, results[i], exact));
  }
}

}  // namespace smallptcl::inline render
