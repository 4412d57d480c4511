#include "opencl/measuring_program.hpp"

#include <algorithm>
#include <bit>

#include "opencl/build.hpp"
#include "util/embedded.hpp"

namespace smallptcl::inline opencl {

MeasuringProgram::MeasuringProgram(const DeviceContext& device, const std::string& file,
                                   const std::string& options)
    : queue(device.context, device.device), device_(device) {
  const std::string source(embedded_text("kernels/measure/" + file));
  program_ = build_program(device, {{source}, options}).program;
}

std::size_t MeasuringProgram::group_for(const cl::Kernel& kernel, std::size_t wanted) const {
  return std::bit_floor(
      std::min({wanted, kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device_.device),
                device_.device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0)}));
}

cl::Buffer MeasuringProgram::zeros(std::size_t bytes) const {
  cl::Buffer buffer(device_.context, CL_MEM_READ_WRITE, bytes);
  queue.enqueueFillBuffer(buffer, cl_uint{0}, 0, bytes);
  return buffer;
}

void MeasuringProgram::launch(const cl::Kernel& kernel, std::size_t items,
                              std::size_t group) const {
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, items,
                             group == 0 ? cl::NullRange : cl::NDRange(group));
}

}  // namespace smallptcl::inline opencl
