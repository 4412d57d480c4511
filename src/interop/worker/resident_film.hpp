#pragma once

#include <span>

#include "interop/worker/pixel_kernel.hpp"
#include "render/worker/device_tracer.hpp"

namespace smallptcl::inline interop {

/// A film that stays on the device while it gathers samples. Every call has finished when it
/// returns, and may throw cl::Error.
class ResidentFilm {
 public:
  explicit ResidentFilm(const DeviceContext& device);

  /// Starts an image from `earlier`, which holds all of its pixels, or else none for black.
  void reset(const Region& image, std::span<const Tally> earlier);

  /// Traces whole rows of the image and adds them.
  void add(DeviceTracer& tracer, const Batch& band);

  /// Fills `tallies` with the pixels from index `first` on.
  void read(std::size_t first, std::span<Tally> tallies);

  const cl::Buffer& totals() const { return totals_; }
  const Region& image() const { return image_; }

 private:
  /// The tracer's tile as a buffer, which is a copy if the variant writes an image.
  cl::Memory tile_of(DeviceTracer& tracer);

  cl::Context context_;
  CommandChain chain_;
  PixelKernel accumulate_;
  cl::Buffer totals_;
  std::size_t capacity_ = 0;  ///< tallies allocated
  Region image_;
};

}  // namespace smallptcl::inline interop
