#include "image/file.hpp"

#include <sys/stat.h>

#include <cmath>

#include "image/formats.hpp"
#include "util/error.hpp"
#include "util/files.hpp"
#include "util/limits.hpp"

namespace smallptcl::inline image {
namespace {

using Writer = void (*)(const Image&, const ByteSink&);

void write_png(const Image& image, const ByteSink& sink) { sink(encode_png(image)); }

Writer writer_for(const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension == ".png") return write_png;
  if (extension == ".ppm") return write_ppm;
  if (extension == ".pfm") return write_pfm;
  if (extension == ".exr") return write_exr;
  throw bad_input("{}: an image's name must end in .png, .ppm, .pfm or .exr, or a film's in .film",
                  path);
}

/// With two decimals, or as many more as tell it from any other exposure.
std::string exposure_note(double stops) {
  const bool hundredths = std::round(stops * 100) / 100 == stops;
  return hundredths ? fmt::format("{:+.2f}", stops) : fmt::format("{:+}", stops);
}

using Decoder = Image (*)(std::string_view);

/// From the start of a file, so that a huge one which is no use is refused unread.
Decoder decoder_for(std::string_view start) {
  if (start.starts_with("\x89PNG")) return decode_png;
  if (start.starts_with("v/1\x01")) return decode_exr;
  if (!start.starts_with('P')) throw bad_input("not a PNG, PPM, PFM or EXR image");
  require_netpbm_header(start);
  return decode_netpbm;
}

/// Nothing for a pipe, which would lose what is read, or for a file that cannot be read.
std::string peek(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || S_ISFIFO(status.st_mode)) return {};
  return read_start(path, 65536);
}

}  // namespace

void require_image_path(const std::string& path) {
  writer_for(path);
  require_writable(path);
}

void save_image(const Image& image, const std::string& path, double exposure) {
  const Writer write = writer_for(path);
  const ByteSink sink = [&path](std::string_view bytes) { write_file(path, bytes); };
  if (exposure == 0 || (write != write_png && write != write_ppm)) return write(image, sink);
  Image exposed{image.width, image.height, image.mean, {}, image.notes};
  const auto gain = static_cast<float>(std::exp2(exposure));
  for (std::vector<float>& plane : exposed.mean) {
    for (float& value : plane) value *= gain;
  }
  exposed.notes["exposure"] = exposure_note(exposure);
  write(exposed, sink);
}

Image decode_image(std::string_view bytes) { return decoder_for(bytes)(bytes); }

Image load_image(const std::string& path) {
  const std::string start = peek(path);
  if (!start.empty()) naming_file(path, [&start] { return decoder_for(start); });
  // Room for the largest picture in eight float channels.
  const std::string bytes = read_file(path, 32 * max_image_pixels);
  return naming_file(path, [&bytes] { return decode_image(bytes); });
}

}  // namespace smallptcl::inline image
