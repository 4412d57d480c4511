#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "image/display.hpp"
#include "image/formats.hpp"
#include "util/error.hpp"
#include "util/text.hpp"

namespace smallptcl::inline image {
namespace {

constexpr std::string_view blanks = " \t\r\n\f\v";

Error cut_short() { return bad_input("the file ends before its last pixel"); }

/// Reads the words of a header or of a text body.
class Words {
 public:
  explicit Words(std::string_view text) : rest_(text) {}

  std::string_view next() {
    skip_to(rest_.find_first_not_of(blanks));
    while (rest_.starts_with('#')) {
      skip_to(rest_.find_first_of("\r\n"));
      skip_to(rest_.find_first_not_of(blanks));
    }
    if (rest_.empty()) throw cut_short();
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\r\n\f\v#"));
    skip_to(word.size());
    return word;
  }

  template <class Number>
  Number number(std::string_view what) {
    const std::string_view word = next();
    if (const auto value = parse_number<Number>(word)) return *value;
    throw bad_input("'{}' is not a valid {}", printable_line(word.substr(0, 20)), what);
  }

  /// The `size` bytes after the header's last blank.
  std::string_view body(std::size_t size) const {
    // One blank ends the header, but writers on Windows put two there.
    const std::size_t gap = rest_.starts_with("\r\n") && rest_.size() >= size + 2 ? 2 : 1;
    if (rest_.size() < size + gap) throw cut_short();
    // Anything more means that the header does not describe these bytes.
    if (!trim(rest_.substr(gap + size)).empty()) {
      throw bad_input("the file goes on after its last pixel");
    }
    return rest_.substr(gap, size);
  }

  std::size_t bytes_left() const { return rest_.size(); }

 private:
  void skip_to(std::size_t position) { rest_.remove_prefix(std::min(position, rest_.size())); }

  std::string_view rest_;
};

struct Shape {
  char kind = 0;  ///< what follows the P
  std::uint32_t width = 0, height = 0;

  bool is_one_of(std::string_view kinds) const { return kinds.find(kind) != kinds.npos; }
  bool grey() const { return is_one_of("25f"); }
  std::size_t values() const { return std::size_t{width} * height * (grey() ? 1 : 3); }
};

Shape read_shape(Words& words) {
  const std::string_view magic = words.next();
  Shape shape{.kind = magic.size() == 2 ? magic[1] : '?'};
  if (!shape.is_one_of("2356Ff")) throw bad_input("not a PNG, PPM, PFM or EXR image");
  shape.width = words.number<std::uint32_t>("width");
  shape.height = words.number<std::uint32_t>("height");
  require_image_size(shape.width, shape.height);
  return shape;
}

/// Calls `next_value` for each value in the file's order.
template <class NextValue>
Image read_rows(const Shape& shape, bool bottom_first, NextValue next_value) {
  Image image = black_image(shape.width, shape.height);
  const bool grey = shape.grey();
  for (std::size_t row = 0; row < shape.height; ++row) {
    const std::size_t first = (bottom_first ? shape.height - 1 - row : row) * shape.width;
    for (std::size_t pixel = first; pixel < first + shape.width; ++pixel) {
      image.mean[0][pixel] = next_value();
      image.mean[1][pixel] = grey ? image.mean[0][pixel] : next_value();
      image.mean[2][pixel] = grey ? image.mean[0][pixel] : next_value();
    }
  }
  return image;
}

/// Takes an unsigned number of `size` bytes off the front.
std::uint32_t take(std::string_view& bytes, std::size_t size, bool big_endian) {
  std::uint32_t value = 0;
  for (std::size_t index = 0; index < size; ++index) {
    value = value << 8 | static_cast<unsigned char>(bytes[big_endian ? index : size - 1 - index]);
  }
  bytes.remove_prefix(size);
  return value;
}

Image read_floats(Words& words, const Shape& shape) {
  // The scale's sign is the byte order. Its size names a unit, which programs apply in opposite
  // ways, so the values stay as stored.
  const auto scale = words.number<double>("scale");
  if (scale == 0 || !std::isfinite(scale)) throw bad_input("{} is not a valid scale", scale);
  std::string_view body = words.body(4 * shape.values());
  return read_rows(shape, true, [&] { return std::bit_cast<float>(take(body, 4, scale > 0)); });
}

Image read_levels(Words& words, const Shape& shape) {
  const bool as_text = shape.is_one_of("23");
  const std::uint32_t white = words.number<std::uint16_t>("largest level");
  if (white == 0) throw bad_input("'0' is not a valid largest level");
  if (as_text && words.bytes_left() < 2 * shape.values()) throw cut_short();
  const std::size_t size = white > 255 ? 2 : 1;
  std::string_view body = as_text ? "" : words.body(size * shape.values());
  const Levels levels{white};
  const std::vector<float> linear = levels.table();
  Image image = read_rows(shape, false, [&] {
    const auto level = as_text ? words.number<std::uint32_t>("level") : take(body, size, true);
    if (level > white) throw bad_input("the level {} is above the largest, {}", level, white);
    return linear[level];
  });
  image.levels = levels;
  return image;
}

}  // namespace

void write_ppm(const Image& image, const ByteSink& sink) {
  std::string bytes = fmt::format("P6\n{} {}\n255\n", image.width, image.height);
  append_display_bytes(image, bytes);
  sink(bytes);
}

void write_pfm(const Image& image, const ByteSink& sink) {
  static_assert(std::endian::native == std::endian::little, "the scale -1 says little-endian");
  std::string bytes = fmt::format("PF\n{} {}\n-1.0\n", image.width, image.height);
  std::size_t next = bytes.size();
  bytes.resize(next + 3 * sizeof(float) * image.pixels());
  for (std::size_t row = image.height; row-- > 0;) {
    for (std::size_t pixel = row * image.width; pixel < (row + 1) * image.width; ++pixel) {
      for (const std::vector<float>& plane : image.mean) {
        std::memcpy(&bytes[next], &plane[pixel], sizeof(float));
        next += sizeof(float);
      }
    }
  }
  sink(bytes);
}

void require_netpbm_header(std::string_view start) {
  Words words(start);
  read_shape(words);
}

Image decode_netpbm(std::string_view bytes) {
  Words words(bytes);
  const Shape shape = read_shape(words);
  return shape.is_one_of("Ff") ? read_floats(words, shape) : read_levels(words, shape);
}

}  // namespace smallptcl::inline image
