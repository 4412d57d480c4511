#include "interop/worker/pixel_kernel.hpp"

#include "opencl/build.hpp"
#include "util/embedded.hpp"
#include "util/text.hpp"

namespace smallptcl::inline interop {

std::string present_source(const std::string& files) {
  std::string source;
  for (const std::string& file : split(files, ' ')) {
    const std::string path = fmt::format("kernels/present/{}.cl", file);
    source += fmt::format("#line 1 \"{}\"\n{}", path, embedded_text(path));
  }
  return source;
}

PixelKernel::PixelKernel(const DeviceContext& device, const std::string& source, const char* name)
    : kernel_(build_program(device, {{source}}).program, name),
      group_(std::min<std::size_t>(
          kernel_.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.device), 64)) {}

}  // namespace smallptcl::inline interop
