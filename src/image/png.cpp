#include <stb_image.h>
#include <zlib.h>

#include <algorithm>
#include <climits>
#include <memory>
#include <new>
#include <vector>

#include "image/file.hpp"
#include "image/formats.hpp"
#include "util/error.hpp"
#include "util/parallel.hpp"
#include "util/text.hpp"

namespace smallptcl::inline image {
namespace {

constexpr std::size_t signature_size = 8;
constexpr std::size_t chunk_frame = 12;  // length, type and checksum
constexpr std::size_t header_end = signature_size + chunk_frame + 13;
constexpr double gamma_unit = 100'000;  // gAMA holds this over the gamma
constexpr auto stored_gamma = static_cast<std::uint32_t>(gamma_unit / display_gamma) + 1;

std::string big_endian(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::uint32_t word_at(std::string_view bytes, std::size_t first) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(first, 4)) {
    value = value << 8 | static_cast<unsigned char>(byte);
  }
  return value;
}

const Bytef* data_of(std::string_view bytes) {
  return reinterpret_cast<const Bytef*>(bytes.data());
}

std::uint32_t checksum(std::string_view bytes) { return crc32_z(0, data_of(bytes), bytes.size()); }

std::string chunk(const std::string& type, const std::string& data) {
  return big_endian(static_cast<std::uint32_t>(data.size())) + type + data +
         big_endian(checksum(type + data));
}

/// More programs show tEXt, but it is Latin-1; iTXt is UTF-8. Neither may hold a zero byte.
std::string text_chunk(const std::string& key, const std::string& note) {
  const std::string text = printable(note);
  const bool ascii = std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; });
  return chunk(ascii ? "tEXt" : "iTXt", key + std::string(ascii ? 1 : 5, 0) + text);
}

/// What follows the next zero byte.
std::string_view after_zero(std::string_view bytes) {
  const std::size_t zero = bytes.find('\0');
  return zero == std::string_view::npos ? "" : bytes.substr(zero + 1);
}

/// Each chunk's data, by its type.
using Chunks = std::multimap<std::string_view, std::string_view>;

/// Also finds a file that was cut short or damaged, which stb would read as a picture with other
/// pixels.
Chunks read_chunks(std::string_view bytes) {
  Chunks chunks;
  for (bytes.remove_prefix(signature_size);;) {
    const std::size_t size = word_at(bytes, 0);
    if (bytes.size() < size + chunk_frame) throw bad_input("the file ends before its last chunk");
    if (checksum(bytes.substr(4, size + 4)) != word_at(bytes, size + 8)) {
      throw bad_input("the file is damaged: a chunk's checksum is wrong");
    }
    const std::string_view type = bytes.substr(4, 4);
    if (type == "IEND") return chunks;
    chunks.emplace(type, bytes.substr(8, size));
    bytes.remove_prefix(size + chunk_frame);
  }
}

/// The uncompressed text chunks.
std::map<std::string, std::string> notes_in(const Chunks& chunks) {
  std::map<std::string, std::string> notes;
  for (const auto& [type, data] : chunks) {
    const std::string_view key = data.substr(0, data.find('\0'));
    if (type == "tEXt") notes.emplace(key, after_zero(data));
    if (type == "iTXt" && after_zero(data).size() >= 4 && after_zero(data)[0] == 0) {
      // Two bytes on compression, then the language and the translated key.
      notes.emplace(key, after_zero(after_zero(after_zero(data).substr(2))));
    }
  }
  return notes;
}

/// PNG ranks its chunks cICP, iCCP, sRGB, gAMA, and a decoder follows the first that it
/// understands. A profile in iCCP is not understood here.
Levels levels_in(const Chunks& chunks, std::uint32_t white) {
  using namespace std::string_view_literals;
  if (const auto codes = chunks.find("cICP"); codes != chunks.end()) {
    // The codes of ITU-T H.273: sRGB's primaries, the curve, no matrix, and the full range.
    if (codes->second == "\x01\x0d\x00\x01"sv) return {white, Levels::Curve::srgb};
    if (codes->second == "\x01\x08\x00\x01"sv) return {white, Levels::Curve::gamma, 1};
    if (codes->second == "\x01\x04\x00\x01"sv) return {white};
  }
  if (chunks.contains("sRGB")) return {white, Levels::Curve::srgb};
  if (const auto gamma = chunks.find("gAMA"); gamma != chunks.end()) {
    const std::uint32_t stored = gamma->second.size() == 4 ? word_at(gamma->second, 0) : 0;
    if (stored == 0) throw bad_input("the file is damaged: its gAMA chunk holds no gamma");
    // Five decimals cannot hold 1 / 2.2, and writers round it either way.
    if (stored == stored_gamma || stored == stored_gamma - 1) return {white};
    return {white, Levels::Curve::gamma, gamma_unit / stored};
  }
  const bool named = chunks.contains("cICP") || chunks.contains("iCCP");
  return {white, named ? Levels::Curve::unknown : Levels::Curve::gamma};
}

/// Rows as PNG's filter 3 stores them: each byte less the mean of those to its left and above it.
/// That suits noise better than the filters which trust one neighbour.
std::string filtered_rows(std::string_view pixels, std::size_t row_bytes, std::size_t top,
                          std::size_t rows) {
  const std::string black(row_bytes, 0);
  std::string filtered(rows * (row_bytes + 1), 3);
  for (std::size_t y = top; y < top + rows; ++y) {
    const Bytef* const row = data_of(pixels) + y * row_bytes;
    const Bytef* const above = y > 0 ? row - row_bytes : data_of(black);
    char* const target = &filtered[(y - top) * (row_bytes + 1) + 1];
    for (std::size_t i = 0; i < row_bytes; ++i) {
      target[i] = static_cast<char>(row[i] - ((i >= 3 ? row[i - 3] : 0) + above[i]) / 2);
    }
  }
  return filtered;
}

/// Deflate blocks that end on a byte, so that others can follow. Noise has no long matches to find.
std::string deflated(std::string_view bytes, bool last) {
  z_stream stream{};
  if (deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL, Z_RLE) != Z_OK) {
    throw std::bad_alloc();
  }
  constexpr std::size_t flush_bytes = 16;
  std::string blocks(deflateBound(&stream, bytes.size()) + flush_bytes, 0);
  stream.next_in = const_cast<Bytef*>(data_of(bytes));
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(blocks.data());
  stream.avail_out = static_cast<uInt>(blocks.size());
  deflate(&stream, last ? Z_FINISH : Z_SYNC_FLUSH);
  blocks.resize(stream.total_out);
  deflateEnd(&stream);
  return blocks;
}

/// One zlib stream, in a chunk for each strip of rows. The strips do not depend on the cores that
/// share them, so neither do the bytes.
void append_pixel_chunks(const Image& image, std::string& png) {
  std::string pixels;
  append_display_bytes(image, pixels);
  const std::size_t row_bytes = std::size_t{3} * image.width;
  const std::size_t rows = (std::size_t{1} << 17) / row_bytes + 1;
  struct Strip {
    std::string chunk;
    uLong sum = 0;
    z_off_t size = 0;
  };
  std::vector<Strip> strips((image.height - 1) / rows + 1);
  parallel_for(strips.size(), usable_cores(), [&](std::size_t i) {
    const std::string bytes =
        filtered_rows(pixels, row_bytes, i * rows, std::min(rows, image.height - i * rows));
    const std::string zlib_header = i == 0 ? "\x78\x01" : "";
    strips[i] = {chunk("IDAT", zlib_header + deflated(bytes, i + 1 == strips.size())),
                 adler32_z(1, data_of(bytes), bytes.size()), static_cast<z_off_t>(bytes.size())};
  });
  uLong sum = 1;
  std::size_t size = png.size() + 3 * chunk_frame;
  for (const Strip& strip : strips) size += strip.chunk.size();
  png.reserve(size);
  for (const Strip& strip : strips) {
    png += strip.chunk;
    sum = adler32_combine(sum, strip.sum, strip.size);
  }
  png += chunk("IDAT", big_endian(sum));
}

}  // namespace

std::string encode_png(const Image& image) {
  const std::string eight_bit_colour{8, 2, 0, 0, 0};
  std::string png =
      "\x89PNG\r\n\x1a\n" +
      chunk("IHDR", big_endian(image.width) + big_endian(image.height) + eight_bit_colour) +
      chunk("gAMA", big_endian(stored_gamma));
  for (const auto& [key, note] : image.notes) png += text_chunk(key, note);
  append_pixel_chunks(image, png);
  png += chunk("IEND", "");
  return png;
}

Image decode_png(std::string_view bytes) {
  if (bytes.size() < header_end) throw bad_input("the file ends within its header");
  if (bytes.size() > INT_MAX) throw bad_input("a PNG file may hold 2 GiB at most");
  require_image_size(word_at(bytes, 16), word_at(bytes, 20));
  const Chunks chunks = read_chunks(bytes);

  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_us, void (*)(void*)> levels(
      stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                               static_cast<int>(bytes.size()), &width, &height, nullptr, 3),
      stbi_image_free);
  if (!levels) {
    const char* reason = stbi_failure_reason();
    throw bad_input("cannot decode the PNG: {}", reason ? reason : "damaged data");
  }

  Image image = black_image(width, height);
  image.notes = notes_in(chunks);
  image.levels = levels_in(chunks, bytes[24] == 16 ? 65535 : 255);
  const std::vector<float> linear = image.levels->table();
  const std::uint32_t widening = 65535 / image.levels->white;  // stb widens 8 bits exactly
  for (std::size_t index = 0; index < 3 * image.pixels(); ++index) {
    image.mean[index % 3][index / 3] = linear[levels.get()[index] / widening];
  }
  return image;
}

}  // namespace smallptcl::inline image
