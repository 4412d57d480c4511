// A probe's buffers and images on a device.
#pragma once

#include <array>
#include <memory>

#include "opencl/context.hpp"
#include "probe/probe.hpp"
#include "probe/worker/fence.hpp"

namespace smallptcl::inline probe {

using Triple = std::array<std::size_t, 3>;

inline Triple padded(const Shape& shape, std::size_t filler) {
  Triple triple{filler, filler, filler};
  std::ranges::copy(shape, triple.begin());
  return triple;
}

/// The last three arguments of every call that enqueues a command.
struct Dependencies {
  cl_uint count = 0;
  const cl_event* list = nullptr;
  cl_event* done = nullptr;
};

class Allocation {
 public:
  /// `under` is the buffer of an image that lies over one. Throws DriverError for an image format
  /// that the device does not offer.
  Allocation(const DeviceContext& device, const cl::CommandQueue& queue, const ProbeMemory& memory,
             const Allocation* under);

  void set_as_argument(cl::Kernel& kernel, cl_uint index) const;
  /// Where kernels see it, if it is shared virtual memory.
  char* address() const { return svm_.get() + memory_.guard(); }

  /// Enqueues a write or a fill.
  void store(cl_command_queue queue, const ProbeStep& step, const Dependencies& events) const;
  void copy_from(const Allocation& source, cl_command_queue queue, const ProbeStep& step,
                 const Dependencies& events) const;
  /// With its guard bands.
  std::string read(const cl::CommandQueue& reader) const;

 private:
  void make_buffer(const DeviceContext& device, const cl::CommandQueue& queue);
  void make_image(const DeviceContext& device, const cl::CommandQueue& queue,
                  const Allocation* under);

  const ProbeMemory& memory_;
  std::unique_ptr<FencedBytes> fenced_;  // outlives the buffer that uses it
  std::shared_ptr<char> svm_;
  cl::Buffer whole_;   ///< with the guard bands
  cl::Memory object_;  ///< as steps see it
};

}  // namespace smallptcl::inline probe
