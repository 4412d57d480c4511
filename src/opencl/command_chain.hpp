#pragma once

#include <utility>
#include <vector>

#include "opencl/context.hpp"

namespace smallptcl::inline opencl {

/// A queue whose steps follow one another by events, so that it may be an out-of-order one.
class CommandChain {
 public:
  CommandChain(const DeviceContext& device, bool out_of_order)
      : queue_(device.context, device.device,
               out_of_order ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0) {}

  /// Calls enqueue(queue, wait_list, event) for a command that follows all earlier ones.
  template <class Enqueue>
  void then(Enqueue enqueue) {
    cl::Event event;
    enqueue(queue_, &last_, &event);
    last_ = {std::move(event)};
  }

  /// Waits for all commands so far.
  void wait() {
    if (!last_.empty()) cl::Event::waitForEvents(last_);
    last_.clear();
  }

  const cl::CommandQueue& queue() const { return queue_; }

 private:
  cl::CommandQueue queue_;
  std::vector<cl::Event> last_;
};

}  // namespace smallptcl::inline opencl
