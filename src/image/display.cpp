#include "image/display.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "image/each_pixel.hpp"

namespace smallptcl::inline image {
namespace {

/// Finds a display byte without pow: a float's upper bits give the byte or the one below it.
class DisplayTable {
 public:
  DisplayTable() {
    for (std::size_t byte = 0; byte < next_starts_.size(); ++byte) {
      next_starts_[byte] = std::pow((static_cast<double>(byte) + 0.5) / 255, display_gamma);
    }
    std::uint8_t byte = 0;
    for (std::uint32_t upper = 0; upper < least_.size(); ++upper) {
      while (std::bit_cast<float>(upper << 16) >= next_starts_[byte]) ++byte;
      least_[upper] = byte;
    }
  }

  std::uint8_t operator()(float linear) const {
    if (!(linear > 0)) return 0;
    if (linear >= 1) return 255;
    const std::uint8_t least = least_[std::bit_cast<std::uint32_t>(linear) >> 16];
    return static_cast<std::uint8_t>(least + (linear >= next_starts_[least] ? 1 : 0));
  }

 private:
  std::array<double, 256> next_starts_{};
  std::array<std::uint8_t, (std::bit_cast<std::uint32_t>(1.0F) >> 16)> least_{};
};

}  // namespace

std::uint8_t display_byte(float linear) {
  static const DisplayTable table;
  return table(linear);
}

void append_display_bytes(const Image& image, std::string& bytes) {
  bytes.resize(bytes.size() + 3 * image.pixels());
  char* const target = bytes.data() + bytes.size() - 3 * image.pixels();
  for_each_pixel(image.pixels(), [&](std::size_t pixel) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      target[3 * pixel + channel] = static_cast<char>(display_byte(image.mean[channel][pixel]));
    }
  });
}

}  // namespace smallptcl::inline image
