#include "interop/worker/shared_texture.hpp"

#include <glad/gl.h>

namespace smallptcl::inline interop {

SharedTexture::SharedTexture(const DeviceContext& device, SharedObject::Kind kind,
                             std::uint32_t width, std::uint32_t height)
    : texture_(width, height),
      buffer_(kind == SharedObject::Kind::buffer
                  ? std::make_unique<PixelBuffer>(texture_.area().pixels())
                  : nullptr),
      object_(device, kind, finished_object()) {}

std::uint32_t SharedTexture::finished_object() const {
  glFinish();
  return buffer_ ? buffer_->name() : texture_.name();
}

SharedObject& SharedTexture::acquire() {
  glFinish();
  object_.acquire();
  return object_;
}

void SharedTexture::release(const Region& image) {
  object_.release();
  if (buffer_) buffer_->copy_to(texture_, image);
}

}  // namespace smallptcl::inline interop
