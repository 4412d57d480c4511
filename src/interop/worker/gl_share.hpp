// OpenCL's side of CL/GL sharing. It takes GL's objects as numbers, and needs no GL headers.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "interop/gl_window.hpp"
#include "interop/worker/pixel_kernel.hpp"
#include "interop/worker/resident_film.hpp"

namespace smallptcl::inline interop {

/// The list with which clCreateContext shares that context's objects.
std::vector<cl_context_properties> sharing_properties(const cl::Device& device,
                                                      const GlHandles& handles);

/// Throws DriverError (unsupported) if the ICD loader lacks a function that sharing calls.
void require_sharing_entries();

/// Whether the driver offers clGetGLContextInfoKHR. Sharing works without it.
bool can_query_gl(const cl::Device& device);

/// What that function says of a GL context.
struct GlAnswer {
  bool names_device = false;  ///< as one that can share with the context
  std::string text;           ///< the answer, or why there is none, for a message
};
GlAnswer ask_about_gl(const cl::Device& device, const GlHandles& handles);

/// A GL object that OpenCL writes: an RGBA8 texture of one level, or a buffer of such texels.
/// Calls may throw cl::Error.
class SharedObject {
 public:
  enum class Kind { texture, buffer };

  SharedObject(const DeviceContext& device, Kind kind, std::uint32_t gl_name);
  SharedObject(const SharedObject&) = delete;
  SharedObject& operator=(const SharedObject&) = delete;
  /// Gives the object back to GL if an error has left it acquired.
  ~SharedObject();

  /// The source of the kernel `make_texels` for that kind of object.
  static std::string texel_source(Kind kind);

  /// GL must have finished with the object.
  void acquire();
  /// Writes the film's texels from the top left corner on; in a buffer, rows have no gaps.
  void make_texels(PixelKernel& kernel, const ResidentFilm& film,
                   std::span<const std::uint64_t, 256> least_means);
  /// Writes RGBA texels to a texture with clEnqueueWriteImage, in the order that the driver has
  /// chosen for it. Throws DriverError if it has chosen a format that RGBA8 may not have.
  void write(const Region& image, std::span<const std::uint32_t> texels);
  /// Once this returns, GL may use the object.
  void release();

 private:
  CommandChain chain_;
  std::vector<cl::Memory> object_;  ///< one, in the form that acquiring takes
  cl::Buffer least_means_;
  bool acquired_ = false;
};

}  // namespace smallptcl::inline interop
