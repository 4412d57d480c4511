#include "probe/worker/run_steps.hpp"

#include <array>
#include <list>

#include "opencl/launch.hpp"
#include "probe/worker/fence.hpp"

namespace smallptcl::inline probe {
namespace {

using Triple = std::array<std::size_t, 3>;

Triple padded(const std::vector<std::uint64_t>& shape, std::size_t filler) {
  Triple triple{filler, filler, filler};
  std::ranges::copy(shape, triple.begin());
  return triple;
}

Triple extent_of(const ProbeMemory& image) { return {image.width, image.height, 1}; }

void check(cl_int status, const char* call) {
  if (status != CL_SUCCESS) throw cl::Error(status, call);
}

struct Allocation {
  cl::Buffer whole;   ///< with the guard bands
  cl::Buffer buffer;  ///< as steps see it
  cl::Image2D image;
};

class StepRunner {
 public:
  StepRunner(const DeviceContext& device, std::span<const ProbeMemory> memory, bool out_of_order)
      : device_(device),
        memory_(memory),
        queue_(device.context, device.device,
               out_of_order ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0) {
    for (const ProbeMemory& each : memory) {
      allocations_.push_back(each.is_image() ? make_image(each) : make_buffer(each));
    }
    queue_.finish();
  }

  /// The kernel with its arguments set.
  cl::Kernel prepare(const cl::Program& program, const ProbeStep& step) const {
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

    for (cl_uint i = 0; i < parameters; ++i) {
      const ProbeArgument& argument = step.arguments[i];
      if (argument.kind == ProbeArgument::Kind::value) {
        kernel.setArg(i, argument.bytes.size(), argument.bytes.data());
      } else if (argument.kind == ProbeArgument::Kind::local) {
        kernel.setArg(i, cl::Local(argument.number));
      } else if (memory_[argument.number].is_image()) {
        kernel.setArg(i, allocations_[argument.number].image);
      } else {
        kernel.setArg(i, allocations_[argument.number].buffer);
      }
    }
    require_group(kernel, padded(step.local, 1));
    return kernel;
  }

  void enqueue(const ProbeStep& step, const cl::Kernel& kernel) {
    std::vector<cl::Event> waits;
    waits.reserve(step.after.size());
    for (const std::uint32_t index : step.after) waits.push_back(events_[index]);
    cl::Event& done = events_.emplace_back();
    if (step.kind == ProbeStep::Kind::launch) {
      launch(step, kernel, waits, done);
    } else if (step.kind == ProbeStep::Kind::copy) {
      copy(step, waits, done);
    } else {
      store(step, waits, done);
    }
  }

  std::vector<std::string> finish() {
    queue_.finish();
    cl::WaitForEvents(events_);  // tells of a command that failed
    std::vector<std::string> contents(memory_.size());
    for (std::size_t i = 0; i < memory_.size(); ++i) {
      const ProbeMemory& memory = memory_[i];
      if (memory.expected.empty()) continue;
      // A read that does nothing leaves neither the guard bands nor a likely answer.
      contents[i].assign(memory.bytes.size() + 2 * memory.guard(), '?');
      if (memory.is_image()) {
        queue_.enqueueReadImage(allocations_[i].image, CL_TRUE, {}, extent_of(memory), 0, 0,
                                contents[i].data());
      } else {
        queue_.enqueueReadBuffer(allocations_[i].whole, CL_TRUE, 0, contents[i].size(),
                                 contents[i].data());
      }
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

  Allocation make_buffer(const ProbeMemory& memory) {
    if (memory.fenced) {
      const cl::Buffer buffer(device_.context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
                              memory.bytes.size(), fenced_.emplace_back(memory.bytes).data());
      return {buffer, buffer};
    }
    const std::string guard(memory.guard(), probe_poison);
    const std::string bytes = guard + memory.bytes + guard;
    cl::Buffer whole(device_.context, CL_MEM_READ_WRITE, bytes.size());
    queue_.enqueueWriteBuffer(whole, CL_TRUE, 0, bytes.size(), bytes.data());
    if (guard.empty()) return {whole, whole};
    if (guard.size() * 8 % device_.device.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() != 0) {
      throw DriverError(Verdict::unsupported, "a guard band would misalign the device's buffers");
    }
    const cl_buffer_region inside{guard.size(), memory.bytes.size()};
    return {whole, whole.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &inside)};
  }

  Allocation make_image(const ProbeMemory& memory) {
    const ImageFormat& format = image_formats()[memory.format];
    std::vector<cl::ImageFormat> offered;
    device_.context.getSupportedImageFormats(CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D, &offered);
    const auto found = std::ranges::find_if(offered, [&](const cl::ImageFormat& each) {
      return each.image_channel_order == format.order &&
             each.image_channel_data_type == format.channel_type;
    });
    if (found == offered.end()) {
      Lack{fmt::format("the device has images, but none of {}", format.name),
           device_.info.full_profile || format.name != "bgra8"}
          .refuse();
    }
    const cl::Image2D image(device_.context, CL_MEM_READ_WRITE, *found, memory.width,
                            memory.height);
    queue_.enqueueWriteImage(image, CL_TRUE, {}, extent_of(memory), 0, 0, memory.bytes.data());
    return {.image = image};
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
      queue_.enqueueNDRangeKernel(kernel, ranges.offset, ranges.global, ranges.local, &waits,
                                  &done);
    } catch (const cl::Error& error) {
      if (!needs_smaller_groups(error, device_, kernel, ranges)) throw;
      throw DriverError(Verdict::unsupported,
                        "the device lacks the resources for work-groups of that size");
    }
  }

  void copy(const ProbeStep& step, const std::vector<cl::Event>& waits, cl::Event& done) {
    const Allocation& from = allocations_[step.source];
    const Allocation& to = allocations_[step.target];
    const ProbeMemory& source = memory_[step.source];
    const ProbeMemory& target = memory_[step.target];
    if (source.is_image()) {
      queue_.enqueueCopyImageToBuffer(from.image, to.buffer, {}, extent_of(source), 0, &waits,
                                      &done);
    } else if (target.is_image()) {
      queue_.enqueueCopyBufferToImage(from.buffer, to.image, 0, {}, extent_of(target), &waits,
                                      &done);
    } else {
      queue_.enqueueCopyBuffer(from.buffer, to.buffer, 0, 0, source.bytes.size(), &waits, &done);
    }
  }

  void store(const ProbeStep& step, const std::vector<cl::Event>& waits, cl::Event& done) {
    const Allocation& to = allocations_[step.target];
    const bool image = memory_[step.target].is_image();
    const Triple origin = padded(step.offset, 0);
    const Triple size = padded(step.size, 1);
    const char* bytes = step.bytes.data();
    if (step.kind == ProbeStep::Kind::write) {
      if (image) {
        queue_.enqueueWriteImage(to.image, CL_FALSE, origin, size, 0, 0, bytes, &waits, &done);
      } else {
        queue_.enqueueWriteBuffer(to.buffer, CL_FALSE, origin[0], size[0], bytes, &waits, &done);
      }
      return;
    }
    // The bindings take a pattern's size from its type, which here is not known.
    const auto count = static_cast<cl_uint>(waits.size());
    const cl_event* list = waits.empty() ? nullptr : &waits[0]();
    if (image) {
      check(clEnqueueFillImage(queue_(), to.image(), bytes, origin.data(), size.data(), count, list,
                               &done()),
            "clEnqueueFillImage");
    } else {
      check(clEnqueueFillBuffer(queue_(), to.buffer(), bytes, step.bytes.size(), origin[0], size[0],
                                count, list, &done()),
            "clEnqueueFillBuffer");
    }
  }

  const DeviceContext& device_;
  std::span<const ProbeMemory> memory_;
  std::list<FencedBytes> fenced_;  // outlives the buffers that use it
  std::vector<Allocation> allocations_;
  cl::CommandQueue queue_;
  std::vector<cl::Event> events_;
};

}  // namespace

std::vector<std::string> run_steps(const DeviceContext& device,
                                   std::span<const cl::Program> programs,
                                   std::span<const ProbeMemory> memory,
                                   std::span<const ProbeStep> steps, bool out_of_order) {
  StepRunner runner(device, memory, out_of_order);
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
