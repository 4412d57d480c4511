#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "interop/gl_objects.hpp"
#include "interop/worker/pixel_kernel.hpp"
#include "interop/worker/resident_film.hpp"

namespace smallptcl::inline interop {

/// A texture that OpenCL fills, directly or by way of a pixel buffer. The GL context that the
/// device's context shares with must be current. Calls may throw cl::Error.
class SharedTexture {
 public:
  enum class Kind { texture, buffer };

  SharedTexture(const DeviceContext& device, Kind kind, std::uint32_t width, std::uint32_t height);
  /// Gives the object back to GL if an error has left it acquired.
  ~SharedTexture();

  /// The source of the kernel `make_texels` for that kind of object.
  static std::string texel_source(Kind kind);

  /// Takes the object from GL, for OpenCL to write.
  void acquire();
  /// Writes the film's texels from the top left corner on; in a buffer, rows have no gaps.
  void make_texels(PixelKernel& kernel, const ResidentFilm& film,
                   std::span<const std::uint64_t, 256> least_means);
  /// Writes RGBA texels to a texture with clEnqueueWriteImage, in the order that the driver has
  /// chosen for it. Throws DriverError if it has chosen a format that RGBA8 may not have.
  void write(const Region& image, std::span<const std::uint32_t> texels);
  /// Gives it back. The texture then holds what was written of `image`.
  void release(const Region& image);

  const Texture& texture() const { return texture_; }

 private:
  void release_object();

  Texture texture_;  ///< GL's objects come first, since they must outlive OpenCL's
  std::unique_ptr<PixelBuffer> buffer_;
  CommandChain chain_;
  std::vector<cl::Memory> object_;  ///< one, in the form that acquiring takes
  cl::Buffer least_means_;
  bool acquired_ = false;
};

}  // namespace smallptcl::inline interop
