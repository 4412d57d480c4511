#include "interop/gl_objects.hpp"

#include <glad/gl.h>

#include <algorithm>

#include "util/error.hpp"

namespace smallptcl::inline interop {

std::uint32_t largest_texture_side() {
  GLint side = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
  return static_cast<std::uint32_t>(side);
}

Texture::Texture(std::uint32_t width, std::uint32_t height) : area_{0, 0, width, height} {
  glGenTextures(1, &name_);
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  glGetError();
  // Some drivers allocate only once there is data, and cannot share a texture before that.
  const std::vector<Texel> clear(area_.pixels());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(width),
               static_cast<GLsizei>(height), 0, GL_RGBA, GL_UNSIGNED_BYTE, clear.data());
  if (glGetError() != GL_NO_ERROR) {
    glDeleteTextures(1, &name_);
    throw Error(ExitStatus::nothing_tested,
                fmt::format("OpenGL has no room for a texture of {}x{}", width, height));
  }
}

Texture::~Texture() { glDeleteTextures(1, &name_); }

void Texture::write(const Region& part, std::span<const Texel> texels) {
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(part.x), static_cast<GLint>(part.y),
                  static_cast<GLsizei>(part.width), static_cast<GLsizei>(part.height), GL_RGBA,
                  GL_UNSIGNED_BYTE, texels.data());
}

std::vector<Texel> Texture::read(const Region& part) const {
  std::vector<Texel> texels(area_.pixels());
  glBindTexture(GL_TEXTURE_2D, name_);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
  for (std::size_t row = 1; part.width < area_.width && row < part.height; ++row) {
    const Texel* const first = &texels[row * area_.width];
    std::copy(first, first + part.width, &texels[row * part.width]);
  }
  texels.resize(part.pixels());
  return texels;
}

PixelBuffer::PixelBuffer(std::size_t texels) {
  const std::vector<Texel> clear(texels);
  glGenBuffers(1, &name_);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, name_);
  glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(texels * sizeof(Texel)),
               clear.data(), GL_STREAM_COPY);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

PixelBuffer::~PixelBuffer() { glDeleteBuffers(1, &name_); }

void PixelBuffer::copy_to(Texture& texture, const Region& part) const {
  // While a buffer is bound, the address of the texels is an offset into it.
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, name_);
  texture.write(part, {});
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

}  // namespace smallptcl::inline interop
