// What the measurements share.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "device/context.hpp"

namespace smallptcl {

/// Some drivers cut a work-item off after 65,535 rounds of its loops.
inline constexpr std::uint32_t most_rounds = 1 << 15;

/// A program of kernels/measure/, and a queue for it.
class Instrument {
 public:
  /// `options` are for the compiler.
  Instrument(const DeviceContext& device, const std::string& file, const std::string& options);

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

/// Times enqueue(amount) until the queue is empty, for a power of two up to `most` that takes some
/// tens of milliseconds. Returns the best amount per second of several tries.
double best_pace(const cl::CommandQueue& queue, std::uint32_t most,
                 const std::function<void(std::uint32_t amount)>& enqueue);

/// A power of two of bytes that is far more than a cache holds, if the device has room for it.
std::size_t beyond_caches(const DeviceInfo& device);

/// Work-items in a group, and groups, that keep the whole device busy.
std::size_t busy_group(const DeviceInfo& device);
std::size_t busy_groups(const DeviceInfo& device);

/// Throws DriverError (fail) unless `right`.
void require_result(bool right);

}  // namespace smallptcl
