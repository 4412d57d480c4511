#include "probe/worker/run_steps.hpp"

#include <deque>

#include "opencl/launch.hpp"
#include "probe/worker/allocation.hpp"

namespace smallptcl::inline probe {
namespace {

using Kind = ProbeStep::Kind;

class StepRunner {
 public:
  StepRunner(const DeviceContext& device, std::span<const ProbeMemory> memory, std::uint32_t queues,
             bool out_of_order)
      : device_(device), memory_(memory) {
    while (queues_.size() < queues) {
      queues_.emplace_back(device.context, device.device,
                           out_of_order ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
    }
    for (const ProbeMemory& each : memory) {
      const auto under = each.over.empty()
                             ? memory.end()
                             : std::ranges::find(memory, each.over, &ProbeMemory::name);
      allocations_.emplace_back(
          device, queues_[0], each,
          under == memory.end() ? nullptr : &allocations_.at(under - memory.begin()));
    }
    queues_[0].finish();
  }
  StepRunner(const StepRunner&) = delete;
  StepRunner& operator=(const StepRunner&) = delete;

  /// After an error, releasing a queue could wait for ever for a user event.
  // NOLINTNEXTLINE(bugprone-exception-escape): the bindings look their functions up when called
  ~StepRunner() {
    for (cl_event event : incomplete_) clSetUserEventStatus(event, CL_COMPLETE);
  }

  /// The kernel with its arguments set.
  cl::Kernel prepare(const cl::Program& program, const ProbeStep& step) {
    cl::Kernel kernel(program, step.kernel.c_str());
    const cl_uint parameters = kernel.getInfo<CL_KERNEL_NUM_ARGS>();
    if (parameters != step.arguments.size()) {
      throw bad_input("{}: @launch: {} takes {} arguments, not {}", step.line, step.kernel,
                      parameters, step.arguments.size());
    }
    std::uint64_t local_bytes = kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device_.device);
    for (const ProbeArgument& argument : step.arguments) {
      if (argument.kind == ProbeArgument::Kind::local) local_bytes += argument.number;
    }
    // A driver may add to what the kernel declares, so no minimum is held against it.
    Lack{lack_of(Limit::local_memory, local_bytes, device_.info).reason}.refuse();

    std::vector<void*> addresses;
    for (cl_uint i = 0; i < parameters; ++i) {
      const ProbeArgument& argument = step.arguments[i];
      if (argument.kind == ProbeArgument::Kind::value) {
        kernel.setArg(i, argument.bytes.size(), argument.bytes.data());
      } else if (argument.kind == ProbeArgument::Kind::local) {
        kernel.setArg(i, cl::Local(argument.number));
      } else if (argument.kind == ProbeArgument::Kind::sampler) {
        kernel.setArg(i, samplers_.emplace_back(device_.context, argument.bytes[0],
                                                CL_ADDRESS_NONE + argument.bytes[1],
                                                CL_FILTER_NEAREST + argument.bytes[2]));
      } else if (argument.kind == ProbeArgument::Kind::address) {
        addresses.push_back(allocations_[argument.number].address());
        kernel.setArg(i, cl_ulong{reinterpret_cast<std::uintptr_t>(addresses.back())});
      } else {
        allocations_[argument.number].set_as_argument(kernel, i);
      }
    }
    if (!addresses.empty()) {
      check_status(clSetKernelExecInfo(kernel(), CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                       addresses.size() * sizeof(void*),
                                       static_cast<const void*>(addresses.data())),
                   "clSetKernelExecInfo");
    }
    require_group(kernel, padded(step.local, 1));
    return kernel;
  }

  void enqueue(const ProbeStep& step, const cl::Kernel& kernel) {
    std::vector<cl::Event> waits;
    waits.reserve(step.after.size());
    for (const std::uint32_t index : step.after) {
      waits.push_back(events_[index]);
      // Another queue may wait only for a command that has been flushed.
      const ProbeStep& earlier = *steps_[index];
      if (earlier.is_command() && earlier.queue != step.queue) queues_[earlier.queue].flush();
    }
    steps_.push_back(&step);
    cl::Event& done = events_.emplace_back();
    const cl::CommandQueue& queue = queues_[step.queue];
    const Dependencies events{static_cast<cl_uint>(waits.size()),
                              waits.empty() ? nullptr : &waits[0](), &done()};
    switch (step.kind) {
      case Kind::launch:
        launch(step, kernel, waits, done);
        break;
      case Kind::copy:
        allocations_[step.target].copy_from(allocations_[step.source], queue(), step, events);
        break;
      case Kind::marker:
      case Kind::flush:
        queue.enqueueMarkerWithWaitList(&waits, &done);
        if (step.kind == Kind::flush) queue.flush();
        break;
      case Kind::barrier:
        queue.enqueueBarrierWithWaitList(&waits, &done);
        break;
      case Kind::event:
        done = cl::UserEvent(device_.context);
        incomplete_.push_back(done());
        break;
      case Kind::signal:
        for (const cl::Event& each : waits) each.wait();
        done = events_[step.source];
        std::erase(incomplete_, done());
        check_status(clSetUserEventStatus(done(), CL_COMPLETE), "clSetUserEventStatus");
        break;
      default:
        allocations_[step.target].store(queue(), step, events);
    }
  }

  std::vector<std::string> finish() {
    for (const cl::CommandQueue& queue : queues_) queue.finish();
    cl::WaitForEvents(events_);  // tells of a command that failed
    std::vector<std::string> contents(memory_.size());
    for (std::size_t i = 0; i < memory_.size(); ++i) {
      if (!memory_[i].expected.empty()) contents[i] = allocations_[i].read(queues_[0]);
    }
    return contents;
  }

 private:
  static cl::NDRange range(const std::vector<std::uint64_t>& shape) {
    if (shape.empty()) return cl::NullRange;
    if (shape.size() == 1) return {shape[0]};
    return shape.size() == 2 ? cl::NDRange(shape[0], shape[1])
                             : cl::NDRange(shape[0], shape[1], shape[2]);
  }

  void require_group(const cl::Kernel& kernel, const Triple& local) const {
    const std::size_t most = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device_.device);
    const std::vector<std::size_t> sides = device_.device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    bool fits = local[0] * local[1] * local[2] <= most;
    for (std::size_t i = 0; i < std::min(local.size(), sides.size()); ++i) {
      fits = fits && local[i] <= sides[i];
    }
    if (!fits) {
      throw DriverError(Verdict::unsupported,
                        fmt::format("the device cannot run the kernel in groups of {}x{}x{}",
                                    local[0], local[1], local[2]));
    }
  }

  void launch(const ProbeStep& step, const cl::Kernel& kernel, const std::vector<cl::Event>& waits,
              cl::Event& done) {
    const LaunchRanges ranges{range(step.offset), range(step.size), range(step.local)};
    try {
      queues_[step.queue].enqueueNDRangeKernel(kernel, ranges.offset, ranges.global, ranges.local,
                                               &waits, &done);
    } catch (const cl::Error& error) {
      if (!needs_smaller_groups(error, device_, kernel, ranges)) throw;
      throw DriverError(Verdict::unsupported,
                        "the device lacks the resources for work-groups of that size");
    }
  }

  const DeviceContext& device_;
  std::span<const ProbeMemory> memory_;
  std::deque<Allocation> allocations_;
  std::vector<cl::Sampler> samplers_;
  std::vector<cl::CommandQueue> queues_;
  std::vector<const ProbeStep*> steps_;  ///< so far
  std::vector<cl::Event> events_;
  std::vector<cl_event> incomplete_;  ///< user events
};

}  // namespace

std::vector<std::string> run_steps(const DeviceContext& device,
                                   std::span<const cl::Program> programs,
                                   std::span<const ProbeMemory> memory,
                                   std::span<const ProbeStep> steps, bool out_of_order) {
  const std::uint32_t queues = std::ranges::max(steps, {}, &ProbeStep::queue).queue + 1;
  StepRunner runner(device, memory, queues, out_of_order);
  // Whatever makes the probe unsupported is found before anything is in flight.
  std::vector<cl::Kernel> kernels;
  for (const ProbeStep& step : steps) {
    const bool launch = step.kind == ProbeStep::Kind::launch;
    kernels.push_back(launch ? runner.prepare(programs[step.program], step) : cl::Kernel());
  }
  for (std::size_t i = 0; i < steps.size(); ++i) runner.enqueue(steps[i], kernels[i]);
  return runner.finish();
}

}  // namespace smallptcl::inline probe
