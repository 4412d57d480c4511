#pragma once

#include <string>
#include <vector>

#include "opencl/context.hpp"

namespace smallptcl::inline opencl {

/// A program of kernels/measure/, and a queue for it.
class MeasuringProgram {
 public:
  /// `options` are for the compiler.
  MeasuringProgram(const DeviceContext& device, const std::string& file,
                   const std::string& options);

  /// The kernel, with its first arguments set.
  template <class... Args>
  cl::Kernel kernel(const char* name, const Args&... arguments) const {
    cl::Kernel made(program_, name);
    cl_uint index = 0;
    (made.setArg(index++, arguments), ...);
    return made;
  }

  /// The largest power of two up to `wanted` that the kernel allows as a work-group.
  std::size_t group_for(const cl::Kernel& kernel, std::size_t wanted) const;

  /// A buffer of zeros.
  cl::Buffer zeros(std::size_t bytes) const;

  /// Enqueues a launch in one dimension; a group of 0 leaves its size to the driver.
  void launch(const cl::Kernel& kernel, std::size_t items, std::size_t group = 0) const;

  template <class T>
  std::vector<T> read(const cl::Buffer& buffer, std::size_t count) const {
    std::vector<T> values(count);
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, count * sizeof(T), values.data());
    return values;
  }

  cl::CommandQueue queue;

 private:
  const DeviceContext& device_;
  cl::Program program_;
};

}  // namespace smallptcl::inline opencl
