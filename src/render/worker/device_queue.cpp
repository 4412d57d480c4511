#include "render/worker/device_queue.hpp"

#include <utility>

#include "opencl/launch.hpp"
#include "opencl/svm.hpp"

namespace smallptcl::inline render {
namespace {

cl::NDRange range(std::uint32_t dimensions, const std::array<std::size_t, 2>& sizes) {
  if (sizes[0] == 0) return cl::NullRange;
  return dimensions == 1 ? cl::NDRange(sizes[0]) : cl::NDRange(sizes[0], sizes[1]);
}

using Triple = cl::array<cl::size_type, 3>;

Triple image_rows(std::size_t bytes) { return {layout::IMAGE_WIDTH, bytes / image_row_bytes, 1}; }

}  // namespace

DeviceQueue::DeviceQueue(const DeviceContext& device, const Variant& variant, cl::Program program)
    : device_(device),
      variant_(variant),
      program_(std::move(program)),
      chain_(device, variant.is("queue=out-of-order")) {}

void DeviceQueue::allocate(Memory memory, MemoryKind kind, std::size_t bytes,
                           std::string_view contents) {
  const cl_mem_flags flags =
      contents.empty() ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
  void* const given = contents.empty() ? nullptr : const_cast<char*>(&contents.front());
  const auto index = static_cast<std::size_t>(memory);
  images_.at(index) = kind == MemoryKind::float_image || kind == MemoryKind::word_image;
  if (kind == MemoryKind::svm) {
    svm_[index] = allocate_svm(device_, chain_.queue(), contents);
  } else if (images_[index]) {
    const cl::ImageFormat format(CL_RGBA,
                                 kind == MemoryKind::float_image ? CL_FLOAT : CL_UNSIGNED_INT32);
    memory_[index] = cl::Image2D(device_.context, flags, format, layout::IMAGE_WIDTH,
                                 bytes / image_row_bytes, 0, given);
  } else {
    memory_[index] = cl::Buffer(device_.context, flags, bytes, given);
  }
}

void DeviceQueue::fill(Memory memory, std::size_t bytes, std::uint32_t word) {
  chain_.then([&](cl::CommandQueue& queue, auto... events) {
    if (is_image(memory)) {
      queue.enqueueFillImage(cl::Image2D((*this)[memory](), true),
                             cl_uint4{{word, word, word, word}}, Triple{}, image_rows(bytes),
                             events...);
    } else {
      queue.enqueueFillBuffer(cl::Buffer((*this)[memory](), true), word, 0, bytes, events...);
    }
  });
}

void DeviceQueue::write(Memory memory, std::string_view bytes, bool blocks) {
  chain_.then([&](cl::CommandQueue& queue, auto... events) {
    queue.enqueueWriteBuffer(cl::Buffer((*this)[memory](), true), blocks, 0, bytes.size(),
                             bytes.data(), events...);
  });
}

void DeviceQueue::read(Memory memory, std::size_t offset, std::span<std::byte> target) {
  chain_.then([&](cl::CommandQueue& queue, auto... events) {
    if (is_image(memory)) {
      queue.enqueueReadImage(cl::Image2D((*this)[memory](), true), CL_TRUE,
                             Triple{0, offset / image_row_bytes, 0}, image_rows(target.size()), 0,
                             0, target.data(), events...);
    } else {
      queue.enqueueReadBuffer(cl::Buffer((*this)[memory](), true), CL_TRUE, offset, target.size(),
                              target.data(), events...);
    }
  });
}

Counters DeviceQueue::read_counters() {
  Counters counters{};
  read(Memory::counters, 0, std::as_writable_bytes(std::span(counters)));
  return counters;
}

DeviceQueue::Entry& DeviceQueue::entry_named(const std::string& name) {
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

void DeviceQueue::launch(const std::string& kernel_name,
                         const std::function<Launch(std::size_t)>& in_groups) {
  Entry& entry = entry_named(kernel_name);
  cl::Kernel& kernel = entry.kernel;
  for (bool refused = false;;) {
    const auto [work, shape, arguments] = in_groups(entry.group);
    for (cl_uint i = 0; i < arguments.size(); ++i) {
      if (const auto* const value = std::get_if<std::string>(&arguments[i])) {
        kernel.setArg(i, value->size(), value->data());
      } else if (const auto& svm = svm_[static_cast<std::size_t>(std::get<Memory>(arguments[i]))]) {
        check_status(clSetKernelArgSVMPointer(kernel(), i, svm.get()), "clSetKernelArgSVMPointer");
      } else {
        kernel.setArg(i, (*this)[std::get<Memory>(arguments[i])]);
      }
    }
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

}  // namespace smallptcl::inline render
