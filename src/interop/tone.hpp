#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "image/film.hpp"
#include "interop/gl_objects.hpp"

namespace smallptcl::inline interop {

/// Turns tallies into the texels that kernels/present/make_texels.cl makes of them, to the bit.
class Tone {
 public:
  /// Each of `stops` doubles the brightness.
  Tone(double quantum, double stops);

  std::vector<Texel> make_texels(std::span<const Tally> tallies) const;

  /// For each display level, the least mean radiance in quanta that reaches it.
  const std::array<std::uint64_t, 256>& least_means() const { return least_means_; }
  bool operator==(const Tone&) const = default;

 private:
  std::uint32_t level_of(std::uint64_t sum, std::uint64_t count, double brightness) const;

  double gain_;
  std::array<std::uint64_t, 256> least_means_{};
};

/// Says how many of an image's texels are wrong, and the first of them; empty if none is.
std::string wrong_texels(std::span<const Texel> expected, std::span<const Texel> actual,
                         std::uint32_t width);

}  // namespace smallptcl::inline interop
