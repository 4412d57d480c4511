#include "render/worker/launcher.hpp"

#include <algorithm>
#include <utility>

#include "opencl/launch.hpp"
#include "tracer/plan.hpp"

namespace smallptcl::inline render {
namespace {

cl::NDRange range(std::uint32_t dimensions, const std::array<std::size_t, 2>& sizes) {
  if (sizes[0] == 0) return cl::NullRange;
  return dimensions == 1 ? cl::NDRange(sizes[0]) : cl::NDRange(sizes[0], sizes[1]);
}

}  // namespace

Launcher::Launcher(const DeviceContext& device, const Job& job, cl::Program program)
    : device_(device),
      variant_(job.variant),
      program_(std::move(program)),
      chain_(device, job.variant.is(Axis::queue, "out-of-order")),
      film_(device, job.variant),
      counters_(device.context, CL_MEM_READ_WRITE, sizeof(Counters)) {
  load_scene(job.scene);
  reserve(sizeof(cl_uint), sizeof(cl_uint));
}

void Launcher::load_scene(const PackedScene& scene) {
  constexpr cl_mem_flags flags = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
  frame_ = scene.frame;
  std::vector<Row> rows = scene.rows;
  if (variant_.is(Axis::storage, "image")) {
    const std::size_t height = divide_up(rows.size(), layout::IMAGE_WIDTH);
    rows.resize(height * layout::IMAGE_WIDTH);
    scene_ = cl::Image2D(device_.context, flags, {CL_RGBA, CL_FLOAT}, layout::IMAGE_WIDTH, height,
                         0, rows.data());
  } else {
    scene_ = cl::Buffer(device_.context, flags, rows.size() * sizeof(Row), rows.data());
  }
}

void Launcher::reserve(std::size_t state_bytes, std::size_t queue_bytes) {
  const auto grow = [&](Scratch& scratch, std::size_t bytes) {
    if (bytes > scratch.bytes) scratch = {{device_.context, CL_MEM_READ_WRITE, bytes}, bytes};
  };
  grow(states_, state_bytes);
  grow(queues_, queue_bytes);
}

Launcher::Entry& Launcher::entry_named(const std::string& name) {
  if (const auto found = kernels_.find(name); found != kernels_.end()) return found->second;
  const cl::Kernel kernel(program_, name.c_str());
  const std::size_t most = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device_.device);
  const std::size_t group = group_for(variant_, most);
  const std::array<std::size_t, 2> local = shape_for(variant_, group, 1).local;
  const auto sides = device_.device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
  if (group > most || local[0] > sides.at(0) || local[1] > sides.at(1)) {
    throw DriverError(Verdict::unsupported,
                      fmt::format("the kernel's work-groups are limited to {} items", most));
  }
  return kernels_[name] = {kernel, group};
}

void Launcher::launch(const std::string& kernel_name, layout::Work work) {
  Entry& entry = entry_named(kernel_name);
  cl::Kernel& kernel = entry.kernel;
  kernel.setArg(0, scene_);
  kernel.setArg(1, frame_);
  kernel.setArg(3, film_.memory());
  kernel.setArg(4, states_.buffer);
  kernel.setArg(5, queues_.buffer);
  kernel.setArg(6, counters_);

  for (bool refused = false;;) {
    const LaunchShape shape = shape_for(variant_, entry.group, work.item_end - work.first_item);
    work.offset[0] = static_cast<std::uint32_t>(shape.offset[0]);
    work.offset[1] = static_cast<std::uint32_t>(shape.offset[1]);
    kernel.setArg(2, work);
    const LaunchRanges ranges{range(shape.dimensions, shape.offset),
                              range(shape.dimensions, shape.global),
                              range(shape.dimensions, shape.local)};
    try {
      chain_.then([&](cl::CommandQueue& queue, auto... events) {
        queue.enqueueNDRangeKernel(kernel, ranges.offset, ranges.global, ranges.local, events...);
      });
    } catch (const cl::Error& error) {
      if (entry.launched || error.err() != CL_OUT_OF_RESOURCES) throw;
      const std::size_t smaller = group_for(variant_, entry.group / 2);
      if (smaller < entry.group) {
        // Only a refusal that comes twice is about the size.
        if (std::exchange(refused, !refused)) entry.group = smaller;
        continue;
      }
      if (!needs_smaller_groups(error, device_, kernel, ranges)) throw;
      throw DriverError(
          Verdict::unsupported,
          fmt::format("the device lacks the resources for groups of {}", entry.group));
    }
    if (refused) throw cl::Error(CL_OUT_OF_RESOURCES, "clEnqueueNDRangeKernel");
    entry.launched = true;
    return;
  }
}

Counters Launcher::launch_counted(const std::string& kernel_name, const layout::Work& work) {
  Counters counters{};
  chain_.then([&](cl::CommandQueue& queue, auto... events) {
    // Written, not filled, because Oclgrind takes filled memory for uninitialised.
    static constexpr Counters zeros{};
    queue.enqueueWriteBuffer(counters_, CL_FALSE, 0, sizeof zeros, zeros.data(), events...);
  });
  launch(kernel_name, work);
  // Left to wait for the launch, a blocking read can hold up every other thread that uses the
  // driver.
  chain_.wait();
  chain_.then([&](cl::CommandQueue& queue, auto... events) {
    queue.enqueueReadBuffer(counters_, CL_TRUE, 0, sizeof counters, counters.data(), events...);
  });
  return counters;
}

}  // namespace smallptcl::inline render
