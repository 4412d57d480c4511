#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace smallptcl::inline image {

/// What one pixel has gathered. Kernels write this layout. All of it adds in any order.
struct Tally {
  std::array<std::uint64_t, 3> sum{};  ///< red, green and blue radiance, in quanta
  std::uint32_t trail = 0;             ///< the paths' digests, where the variant keeps them
  std::uint32_t count = 0;             ///< samples whose radiance was finite and in range

  Tally& operator+=(const Tally& other) {
    for (std::size_t channel = 0; channel < 3; ++channel) sum[channel] += other.sum[channel];
    trail += other.trail;
    count += other.count;
    return *this;
  }
  Tally& operator-=(const Tally& other) {
    for (std::size_t channel = 0; channel < 3; ++channel) sum[channel] -= other.sum[channel];
    trail -= other.trail;
    count -= other.count;
    return *this;
  }
  bool operator==(const Tally&) const = default;
};
static_assert(sizeof(Tally) == 32);

/// A rectangle of pixels; y runs from the top of the image.
struct Region {
  std::uint32_t x = 0, y = 0, width = 0, height = 0;

  std::size_t pixels() const { return std::size_t{width} * height; }
  bool operator==(const Region&) const = default;
};

/// A run of samples for every pixel of a region: the unit of work that a tracer is given.
struct Batch {
  Region region;
  std::uint32_t first_sample = 0;
  std::uint32_t samples = 0;

  std::uint64_t paths() const { return region.pixels() * std::uint64_t{samples}; }
};

/// The tallies of a region, row by row.
struct Film {
  Film() = default;
  Film(Region area, double radiance_per_quantum);

  Region region;
  double quantum = 1;         ///< the radiance that one unit of a sum stands for
  std::uint32_t samples = 0;  ///< per pixel
  std::vector<Tally> pixels;

  /// Adds `tallies` to the pixels from index `first` on. The caller keeps `samples` up to date.
  void add(std::size_t first, std::span<const Tally> tallies);

  /// Adds another film of the same region, with its samples.
  void add(const Film& other);

  /// A pixel's mean linear radiance.
  double mean(std::size_t pixel, std::size_t channel) const {
    return static_cast<double>(pixels[pixel].sum[channel]) * quantum / samples;
  }

  /// The hash of the size, the quantum and the linear sums, as sixteen hexadecimal digits.
  std::string digest() const;
};

}  // namespace smallptcl::inline image
