#pragma once

#include <memory>

#include "interop/gl_objects.hpp"
#include "interop/worker/gl_share.hpp"

namespace smallptcl::inline interop {

/// A texture that OpenCL fills, directly or by way of a pixel buffer. The GL context that the
/// device's context shares with must be current. Calls may throw cl::Error.
class SharedTexture {
 public:
  SharedTexture(const DeviceContext& device, SharedObject::Kind kind, std::uint32_t width,
                std::uint32_t height);

  /// Takes the object from GL, for OpenCL to write.
  SharedObject& acquire();
  /// Gives it back. The texture then holds what was written of `image`.
  void release(const Region& image);

  const Texture& texture() const { return texture_; }

 private:
  /// The name of the object to share, once GL has made it.
  std::uint32_t finished_object() const;

  Texture texture_;
  std::unique_ptr<PixelBuffer> buffer_;
  SharedObject object_;  ///< last, since it must go before GL's objects do
};

}  // namespace smallptcl::inline interop
