#include "core/image_file.hpp"

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/image_formats.hpp"
#include "core/limits.hpp"

namespace smallptcl {
namespace {

using Writer = void (*)(const Image&, const ByteSink&);

void write_png(const Image& image, const ByteSink& sink) { sink(encode_png(image)); }

Writer writer_for(const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension == ".png") return write_png;
  if (extension == ".ppm") return write_ppm;
  if (extension == ".pfm") return write_pfm;
  if (extension == ".exr") return write_exr;
  throw bad_input("{}: an image's name must end in .png, .ppm, .pfm or .exr", path);
}

}  // namespace

void require_image_path(const std::string& path) {
  writer_for(path);
  require_writable(path);
}

void save_image(const Image& image, const std::string& path) {
  writer_for(path)(image, [&path](std::string_view bytes) { write_file(path, bytes); });
}

Image decode_image(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
  if (bytes.starts_with("v/1\x01")) return decode_exr(bytes);
  if (bytes.starts_with('P')) return decode_netpbm(bytes);
  throw bad_input("not a PNG, PPM, PFM or EXR image");
}

Image load_image(const std::string& path) {
  // Room for the largest picture in eight float channels.
  const std::string bytes = read_file(path, 32 * max_image_pixels);
  try {
    return decode_image(bytes);
  } catch (const Error& error) {
    throw bad_input("{}: {}", path, error.what());
  }
}

}  // namespace smallptcl
