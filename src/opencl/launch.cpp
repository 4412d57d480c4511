#include "opencl/launch.hpp"

#include <utility>

namespace smallptcl::inline opencl {

bool needs_smaller_groups(const cl::Error& error, const DeviceContext& device,
                          const cl::Kernel& kernel, const LaunchRanges& ranges) {
  if (error.err() != CL_OUT_OF_RESOURCES || ranges.local.dimensions() == 0) return false;
  // Releasing these could wait for the launches, and calling those off may cost the context.
  cl::CommandQueue queue(device.context, device.device);
  cl::UserEvent never(device.context);
  cl_command_queue held_queue = std::exchange(queue(), nullptr);
  cl_event held_event = std::exchange(never(), nullptr);
  const auto dimensions = static_cast<cl_uint>(ranges.global.dimensions());
  const auto accepts = [&](const std::size_t* global, const std::size_t* local) {
    return clEnqueueNDRangeKernel(held_queue, kernel(), dimensions, nullptr, global, local, 1,
                                  &held_event, nullptr) == CL_SUCCESS;
  };
  constexpr std::array<std::size_t, 3> one{1, 1, 1};
  return !accepts(ranges.global.get(), ranges.local.get()) &&
         accepts(ranges.global.get(), one.data());
}

}  // namespace smallptcl::inline opencl
