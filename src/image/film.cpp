#include "image/film.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "image/each_pixel.hpp"
#include "util/hash.hpp"

namespace smallptcl::inline image {

static_assert(std::endian::native == std::endian::little, "digests hash little-endian words");

Film::Film(Region area, double radiance_per_quantum)
    : region(area), quantum(radiance_per_quantum), pixels(area.pixels()) {}

void Film::add(std::size_t first, std::span<const Tally> tallies) {
  if (first > pixels.size() || tallies.size() > pixels.size() - first) {
    throw std::out_of_range("tallies beyond the film");
  }
  for (const Tally& tally : tallies) pixels[first++] += tally;
}

void Film::add(const Film& other) {
  if (other.pixels.size() != pixels.size()) throw std::out_of_range("a film of another size");
  for_each_pixel(pixels.size(), [&](std::size_t pixel) { pixels[pixel] += other.pixels[pixel]; });
  samples += other.samples;
}

std::string Film::digest() const {
  const std::array<std::uint64_t, 3> header{region.width, region.height,
                                            std::bit_cast<std::uint64_t>(quantum)};
  Hash hash;
  hash.add(std::as_bytes(std::span(header)));
  std::array<decltype(Tally::sum), 1024> sums{};
  for (std::size_t first = 0; first < pixels.size(); first += sums.size()) {
    const std::size_t count = std::min(sums.size(), pixels.size() - first);
    for (std::size_t i = 0; i < count; ++i) sums[i] = pixels[first + i].sum;
    hash.add(std::as_bytes(std::span(sums).first(count)));
  }
  return hash.hex();
}

}  // namespace smallptcl::inline image
