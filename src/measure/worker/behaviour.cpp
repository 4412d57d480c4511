#include "measure/worker/behaviour.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include "measure/worker/timing.hpp"

namespace smallptcl::inline measure {
namespace {

using Four = std::array<float, 4>;
enum Operation { product, fused, quotient, root };

/// Numbers from 1 to 2. The third cancels the rounded product, so only a fused sum leaves any.
std::vector<Four> ordinary_operands() {
  std::mt19937 random(1);
  const auto draw = [&] {
    return std::bit_cast<float>(0x3f80'0000U | static_cast<std::uint32_t>(random() >> 9));
  };
  std::vector<Four> operands(1022);
  for (Four& in : operands) {
    in = {draw(), draw()};
    in[2] = -(in[0] * in[1]);
  }
  return operands;
}

}  // namespace

Claims ReadClaims::serve(WorkerContext& context) const {
  const DeviceContext& device = context.device();
  const cl::Device& asked = device.device;
  Claims claims{.cache_bytes = asked.getInfo<CL_DEVICE_GLOBAL_MEM_CACHE_SIZE>(),
                .largest_group = asked.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                .cache_line = asked.getInfo<CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE>(),
                .dedicated_local = asked.getInfo<CL_DEVICE_LOCAL_MEM_TYPE>() == CL_LOCAL,
                .unified = asked.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() != 0,
                .corrects_errors = asked.getInfo<CL_DEVICE_ERROR_CORRECTION_SUPPORT>() != 0};
  constexpr std::array<cl_device_fp_config, float_trait_names.size()> bits{
      CL_FP_DENORM, CL_FP_INF_NAN, CL_FP_ROUND_TO_NEAREST, CL_FP_FMA,
      CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT};
  const cl_device_fp_config config = asked.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>();
  std::ranges::transform(bits, claims.fp32.begin(), [&](auto bit) { return (config & bit) != 0; });
  for (const std::string& extension : device.info.extensions) {
    const auto mentions = [&](const char* word) {
      return extension.find(word) != std::string::npos;
    };
    if (std::ranges::any_of(std::array{"_gl_", "_egl_", "_d3d", "_dx9"}, mentions)) {
      claims.sharing.push_back(extension);
    }
  }
  return claims;
}

FloatTraits ObserveFloats::serve(WorkerContext& context) const {
  const DeviceContext& device = context.device();
  const MeasuringProgram program(
      device, "behaviour.cl",
      device.info.rounded_divide ? "-cl-fp32-correctly-rounded-divide-sqrt" : "");
  std::vector<Four> operands = ordinary_operands();
  const std::size_t ordinary = operands.size();
  constexpr float infinity = std::numeric_limits<float>::infinity();
  operands.push_back({0x1p-130F, 0.5F});
  operands.push_back({infinity, 2, -infinity});
  const std::size_t bytes = operands.size() * sizeof(Four);
  const cl::Buffer in(device.context, CL_MEM_COPY_HOST_PTR, bytes, operands.data());
  const cl::Buffer out = program.zeros(bytes);
  program.launch(program.kernel("calculate", out, in), operands.size());
  const std::vector<Four> got = program.read<Four>(out, operands.size());

  bool nearest = true;
  bool fuses = true;
  bool rounded = true;
  for (std::size_t i = 0; i < ordinary; ++i) {
    const auto [a, b, c, unused] = operands[i];
    require_result(std::abs(got[i][product] - a * b) < 0.001F);
    nearest = nearest && got[i][product] == a * b;
    fuses = fuses && got[i][fused] == std::fma(a, b, c);
    rounded = rounded && got[i][quotient] == a / b && got[i][root] == std::sqrt(a);
  }
  return {got[ordinary][product] == 0x1p-131F,
          got.back()[product] == infinity && std::isnan(got.back()[fused]), nearest, fuses,
          rounded};
}

std::vector<FreeGroup> ObserveFreeGroups::serve(WorkerContext& context) const {
  const DeviceContext& device = context.device();
  const MeasuringProgram program(device, "behaviour.cl", "");
  std::vector<FreeGroup> groups{{{65'536, 1}}, {{320, 240}}, {{10'000, 1}}, {{10'007, 1}}};
  for (FreeGroup& group : groups) {
    const cl::Buffer sides = program.zeros(sizeof group.local);
    const auto [width, height] = group.global;
    program.queue.enqueueNDRangeKernel(
        program.kernel("tell_group", sides), cl::NullRange,
        height == 1 ? cl::NDRange(width) : cl::NDRange(width, height));
    group.local = program.read<decltype(group.local)>(sides, 1).front();
    require_result(group.local[0] > 0 && group.local[1] > 0);
  }
  return groups;
}

}  // namespace smallptcl::inline measure
