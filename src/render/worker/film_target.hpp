#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "image/film.hpp"
#include "opencl/command_chain.hpp"
#include "tracer/variant.hpp"

namespace smallptcl::inline render {

/// The buffer or image into which kernels write one tile's tallies, between two guard bands of
/// layout::GUARD_TALLIES each.
class FilmTarget {
 public:
  /// What every word holds until a kernel writes it. No count of samples is as high.
  static constexpr std::uint32_t poison = 0xdeadbeef;

  FilmTarget(const DeviceContext& device, const Variant& variant);

  /// Makes room for a tile, and poisons it and its guards. Atomic sums start from zero instead.
  void prepare(CommandChain& chain, std::uint32_t pixels);

  /// Hands over the tile in pieces. Throws DriverError (fail) if a guard band has changed.
  void read(CommandChain& chain,
            const std::function<void(std::size_t, std::span<const Tally>)>& receive) const;

  const cl::Memory& memory() const {
    return is_image_ ? static_cast<const cl::Memory&>(image_) : buffer_;
  }

 private:
  cl::Context context_;
  bool is_image_, starts_from_zero_;
  cl::Buffer buffer_;
  cl::Image2D image_;
  std::size_t capacity_ = 0;  ///< tallies allocated
  std::size_t length_ = 0;    ///< tallies in use, with the guards
  std::size_t pixels_ = 0;
};

}  // namespace smallptcl::inline render
