#include "worker/health.hpp"

#include <thread>

#include "opencl/context.hpp"

namespace smallptcl::inline worker {
namespace {

/// Uses the queue and the memory but not the compiler, whose faults belong to cases.
struct CheckHealth {
  static constexpr std::string_view name = "filling a buffer";

  Done serve(WorkerContext& context) const {
    const DeviceContext& device = context.device();
    const cl::CommandQueue queue(device.context, device.device);
    constexpr cl_uint pattern = 0x600d600d;
    const cl::Buffer buffer(device.context, CL_MEM_READ_WRITE, sizeof pattern);
    cl_uint word = 0;
    queue.enqueueFillBuffer(buffer, pattern, 0, sizeof pattern);
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof word, &word);
    if (word != pattern) throw DriverError(Verdict::fail, "a buffer lost what it was filled with");
    return {};
  }
};

}  // namespace

bool warm_up(Worker& worker, Deadline deadline) try {
  worker.call(CheckHealth{}, deadline);
  return true;
} catch (const Error&) {
  return false;
}

std::string why_unhealthy(Worker& worker, Deadline deadline) {
  for (int attempt = 1;; ++attempt) {
    try {
      worker.stop();
      worker.call(CheckHealth{}, deadline);
      return {};
    } catch (const DriverError& error) {
      if (attempt == 3 || error.verdict() == Verdict::timeout) return error.what();
      std::this_thread::sleep_for(std::chrono::seconds(attempt));
    } catch (const HostError& error) {
      return error.what();
    }
  }
}

}  // namespace smallptcl::inline worker
