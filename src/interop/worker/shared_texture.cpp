#include "interop/worker/shared_texture.hpp"

#include <glad/gl.h>

namespace smallptcl::inline interop {
namespace {

cl::Memory share(const cl::Context& context, SharedTexture::Kind kind, cl_GLuint name) {
  const bool texture = kind == SharedTexture::Kind::texture;
  cl_int status = CL_SUCCESS;
  cl_mem memory =
      texture ? clCreateFromGLTexture(context(), CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, name, &status)
              : clCreateFromGLBuffer(context(), CL_MEM_WRITE_ONLY, name, &status);
  const char* const call = texture ? "clCreateFromGLTexture" : "clCreateFromGLBuffer";
  if (status != CL_SUCCESS) throw cl::Error(status, call);
  if (memory == nullptr) {
    throw DriverError(Verdict::api_error, fmt::format("{} gave no object and no error", call));
  }
  return cl::Memory(memory, false);
}

/// RGBA texels as the image stores them. A driver may share GL_RGBA8 in either of two orders.
std::vector<std::uint32_t> in_format_of(const cl::Image& image,
                                        std::span<const std::uint32_t> texels) {
  const auto [order, type] = image.getImageInfo<CL_IMAGE_FORMAT>();
  if (type != CL_UNORM_INT8 || (order != CL_RGBA && order != CL_BGRA)) {
    throw DriverError(Verdict::fail,
                      fmt::format("GL_RGBA8 is shared with channel order {:#x} and type {:#x}, not "
                                  "as CL_UNORM_INT8 in CL_RGBA or CL_BGRA",
                                  order, type));
  }
  std::vector<std::uint32_t> stored(texels.begin(), texels.end());
  if (order == CL_RGBA) return stored;
  for (std::uint32_t& texel : stored) {
    texel = (texel & 0xff00ff00U) | (texel & 0xffU) << 16 | (texel >> 16 & 0xffU);
  }
  return stored;
}

}  // namespace

SharedTexture::SharedTexture(const DeviceContext& device, Kind kind, std::uint32_t width,
                             std::uint32_t height)
    : texture_(width, height), chain_(device, false) {
  if (kind == Kind::buffer) buffer_ = std::make_unique<PixelBuffer>(texture_.area().pixels());
  glFinish();
  object_ = {share(device.context, kind, buffer_ ? buffer_->name() : texture_.name())};
  least_means_ = cl::Buffer(device.context, CL_MEM_READ_ONLY, 256 * sizeof(cl_ulong));
}

SharedTexture::~SharedTexture() {
  // NVIDIA's driver hangs when an acquired object is destroyed.
  try {
    if (acquired_) release_object();
  } catch (const std::exception&) {
    object_.front()() = nullptr;  // so one that cannot be released is leaked
  }
}

std::string SharedTexture::texel_source(Kind kind) {
  return present_source(kind == Kind::texture ? "total to_texture make_texels"
                                              : "total to_buffer make_texels");
}

void SharedTexture::acquire() {
  glFinish();
  chain_.then([&](cl::CommandQueue& queue, auto... events) {
    queue.enqueueAcquireGLObjects(&object_, events...);
  });
  acquired_ = true;
}

void SharedTexture::make_texels(PixelKernel& kernel, const ResidentFilm& film,
                                std::span<const std::uint64_t, 256> least_means) {
  chain_.then([&](cl::CommandQueue& queue, auto... events) {
    queue.enqueueWriteBuffer(least_means_, CL_TRUE, 0, least_means.size_bytes(), least_means.data(),
                             events...);
  });
  const auto pixels = static_cast<cl_uint>(film.image().pixels());
  kernel.enqueue(chain_, pixels, film.totals(), least_means_, film.image().width, pixels,
                 object_.front());
  chain_.wait();
}

void SharedTexture::write(const Region& image, std::span<const std::uint32_t> texels) {
  using Triple = cl::array<cl::size_type, 3>;
  const cl::Image2D target(object_.front()(), true);
  const std::vector<std::uint32_t> stored = in_format_of(target, texels);
  chain_.then([&](cl::CommandQueue& queue, auto... events) {
    queue.enqueueWriteImage(target, CL_TRUE, Triple{}, Triple{image.width, image.height, 1}, 0, 0,
                            stored.data(), events...);
  });
}

void SharedTexture::release(const Region& image) {
  release_object();
  if (buffer_) buffer_->copy_to(texture_, image);
}

void SharedTexture::release_object() {
  chain_.then([&](cl::CommandQueue& queue, auto... events) {
    queue.enqueueReleaseGLObjects(&object_, events...);
    queue.finish();
  });
  chain_.wait();
  acquired_ = false;
}

}  // namespace smallptcl::inline interop
