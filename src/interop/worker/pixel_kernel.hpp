#pragma once

#include <cstdint>
#include <string>

#include "opencl/command_chain.hpp"
#include "tracer/plan.hpp"

namespace smallptcl::inline interop {

/// Joins files of kernels/present/, named without ".cl" and separated by spaces.
std::string present_source(const std::string& files);

/// A kernel that has one work-item for each pixel, and ignores those past the last.
class PixelKernel {
 public:
  /// Throws DriverError (build-error).
  PixelKernel(const DeviceContext& device, const std::string& source, const char* name);

  template <class... Arguments>
  void enqueue(CommandChain& chain, std::uint32_t pixels, const Arguments&... arguments) {
    cl_uint index = 0;
    (kernel_.setArg(index++, arguments), ...);
    chain.then([&](cl::CommandQueue& queue, auto... events) {
      queue.enqueueNDRangeKernel(kernel_, cl::NullRange, divide_up(pixels, group_) * group_, group_,
                                 events...);
    });
  }

 private:
  cl::Kernel kernel_;
  std::size_t group_;  ///< always the same, since some drivers compile anew for each size
};

}  // namespace smallptcl::inline interop
