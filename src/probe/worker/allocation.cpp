#include "probe/worker/allocation.hpp"

#include "opencl/svm.hpp"

// The bindings take a pattern's size from its type, and have no images of any shape.
#define ENQUEUE(call, ...) \
  check_status(call(queue, __VA_ARGS__, events.count, events.list, events.done), #call)

namespace smallptcl::inline probe {

Allocation::Allocation(const DeviceContext& device, const cl::CommandQueue& queue,
                       const ProbeMemory& memory, const Allocation* under)
    : memory_(memory) {
  memory.is_image() ? make_image(device, queue, under) : make_buffer(device, queue);
}

void Allocation::make_buffer(const DeviceContext& device, const cl::CommandQueue& queue) {
  const std::string guard(memory_.guard(), probe_poison);
  const std::string bytes = guard + memory_.bytes + guard;
  if (memory_.svm) {
    svm_ = allocate_svm(device, queue, bytes);
    return;
  }
  if (memory_.fenced) {
    fenced_ = std::make_unique<FencedBytes>(bytes);
    whole_ = {device.context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes.size(),
              fenced_->data()};
  } else {
    whole_ = {device.context, CL_MEM_READ_WRITE, bytes.size()};
    queue.enqueueWriteBuffer(whole_, CL_TRUE, 0, bytes.size(), bytes.data());
  }
  object_ = whole_;
  if (guard.empty()) return;
  if (guard.size() * 8 % device.device.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() != 0)
    throw DriverError(Verdict::unsupported, "a guard band would misalign the device's buffers");
  const cl_buffer_region inside{guard.size(), memory_.bytes.size()};
  object_ = whole_.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &inside);
}

void Allocation::make_image(const DeviceContext& device, const cl::CommandQueue& queue,
                            const Allocation* under) {
  const ImageFormat& format = image_formats()[memory_.format];
  const Triple sides = padded(memory_.pixels, 0);
  cl_image_desc shape{memory_.image_type(), sides[0], sides[1], sides[2]};
  if (under != nullptr) shape.buffer = under->object_();
  if (memory_.array) {
    shape.image_array_size =
        std::exchange(memory_.pixels.size() == 2 ? shape.image_height : shape.image_depth, 0);
  }
  std::vector<cl::ImageFormat> offered;
  device.context.getSupportedImageFormats(CL_MEM_READ_WRITE, shape.image_type, &offered);
  const auto found = std::ranges::find_if(offered, [&](const cl::ImageFormat& each) {
    return each.image_channel_order == format.order &&
           each.image_channel_data_type == format.channel_type;
  });
  if (found == offered.end()) {
    const bool flat = shape.image_type == CL_MEM_OBJECT_IMAGE2D;
    Lack{fmt::format("the device has images, but none of {}{}", format.name,
                     flat ? "" : " in that shape"),
         flat && format.mandatory && (device.info.full_profile || format.order == CL_RGBA)}
        .refuse();
  }
  cl_int status = CL_SUCCESS;
  object_ = clCreateImage(device.context(), CL_MEM_READ_WRITE, &*found, &shape, nullptr, &status);
  check_status(status, "clCreateImage");
  if (under == nullptr)
    store(queue(), {.kind = ProbeStep::Kind::write, .size = memory_.pixels}, {});
}

void Allocation::set_as_argument(cl::Kernel& kernel, cl_uint index) const {
  if (!svm_) return static_cast<void>(kernel.setArg(index, object_));
  check_status(clSetKernelArgSVMPointer(kernel(), index, address()), "clSetKernelArgSVMPointer");
}

void Allocation::store(cl_command_queue queue, const ProbeStep& step,
                       const Dependencies& events) const {
  const Triple at = padded(step.offset, 0);
  const Triple size = padded(step.size, 1);
  const Triple pitch = padded(step.pitch, 0);
  const Triple start{};
  const char* const bytes = (step.bytes.empty() ? memory_.bytes : step.bytes).data();
  cl_mem to = object_();
  if (step.kind == ProbeStep::Kind::fill) {
    const std::size_t pattern = step.bytes.size();
    if (svm_) return ENQUEUE(clEnqueueSVMMemFill, address() + at[0], bytes, pattern, size[0]);
    if (memory_.is_image()) return ENQUEUE(clEnqueueFillImage, to, bytes, at.data(), size.data());
    return ENQUEUE(clEnqueueFillBuffer, to, bytes, pattern, at[0], size[0]);
  }
  if (svm_) return ENQUEUE(clEnqueueSVMMemcpy, CL_FALSE, address() + at[0], bytes, size[0]);
  if (memory_.is_image())
    return ENQUEUE(clEnqueueWriteImage, to, step.bytes.empty(), at.data(), size.data(), 0, 0,
                   bytes);
  if (step.pitch.empty()) return ENQUEUE(clEnqueueWriteBuffer, to, CL_FALSE, at[0], size[0], bytes);
  ENQUEUE(clEnqueueWriteBufferRect, to, CL_FALSE, at.data(), start.data(), size.data(), pitch[0],
          pitch[1], 0, 0, bytes);
}

void Allocation::copy_from(const Allocation& source, cl_command_queue queue, const ProbeStep& step,
                           const Dependencies& events) const {
  const Triple at = padded(step.offset, 0);
  const Triple from = padded(step.from, 0);
  const Triple size = padded(step.size, 1);
  const Triple pitch = padded(step.pitch, 0);
  const Triple from_pitch = padded(step.from_pitch, 0);
  cl_mem old = source.object_();
  cl_mem to = object_();
  if (svm_) {
    ENQUEUE(clEnqueueSVMMemcpy, CL_FALSE, address() + at[0], source.address() + from[0], size[0]);
  } else if (source.memory_.is_image() && memory_.is_image()) {
    ENQUEUE(clEnqueueCopyImage, old, to, from.data(), at.data(), size.data());
  } else if (source.memory_.is_image()) {
    ENQUEUE(clEnqueueCopyImageToBuffer, old, to, from.data(), size.data(), at[0]);
  } else if (memory_.is_image()) {
    ENQUEUE(clEnqueueCopyBufferToImage, old, to, from[0], at.data(), size.data());
  } else if (step.pitch.empty()) {
    ENQUEUE(clEnqueueCopyBuffer, old, to, from[0], at[0], size[0]);
  } else {
    ENQUEUE(clEnqueueCopyBufferRect, old, to, from.data(), at.data(), size.data(), from_pitch[0],
            from_pitch[1], pitch[0], pitch[1]);
  }
}

std::string Allocation::read(const cl::CommandQueue& reader) const {
  // A read that does nothing leaves neither the guard bands nor a likely answer.
  std::string bytes(memory_.bytes.size() + 2 * memory_.guard(), '?');
  cl_command_queue queue = reader();
  const Dependencies events;
  if (svm_) {
    ENQUEUE(clEnqueueSVMMemcpy, CL_TRUE, bytes.data(), svm_.get(), bytes.size());
  } else if (memory_.is_image()) {
    ENQUEUE(clEnqueueReadImage, object_(), CL_TRUE, Triple{}.data(),
            padded(memory_.pixels, 1).data(), 0, 0, bytes.data());
  } else {
    ENQUEUE(clEnqueueReadBuffer, whole_(), CL_TRUE, 0, bytes.size(), bytes.data());
  }
  return bytes;
}

}  // namespace smallptcl::inline probe
