// GL objects that delete themselves. Each call needs a current context.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "image/film.hpp"

namespace smallptcl::inline interop {

/// Red, green, blue and alpha, from the lowest byte up.
using Texel = std::uint32_t;

/// The longest side that a texture may have.
std::uint32_t largest_texture_side();

/// RGBA8 with one level and no filtering, which every driver that shares accepts. Row 0 is the
/// picture's top.
class Texture {
 public:
  /// Throws Error if GL has no room for it.
  Texture(std::uint32_t width, std::uint32_t height);
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture();

  void write(const Region& part, std::span<const Texel> texels);
  /// The texels of a part that starts in the top left corner, as GL sees them.
  std::vector<Texel> read(const Region& part) const;

  std::uint32_t name() const { return name_; }
  const Region& area() const { return area_; }
  bool holds(const Region& part) const {
    return part.width <= area_.width && part.height <= area_.height;
  }

 private:
  std::uint32_t name_ = 0;
  Region area_;
};

/// A buffer of texels, from which GL can fill a texture.
class PixelBuffer {
 public:
  explicit PixelBuffer(std::size_t texels);
  PixelBuffer(const PixelBuffer&) = delete;
  PixelBuffer& operator=(const PixelBuffer&) = delete;
  ~PixelBuffer();

  void copy_to(Texture& texture, const Region& part) const;
  std::uint32_t name() const { return name_; }

 private:
  std::uint32_t name_ = 0;
};

}  // namespace smallptcl::inline interop
