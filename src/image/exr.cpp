#include <tinyexr.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>

#include "image/formats.hpp"
#include "util/error.hpp"
#include "util/text.hpp"

namespace smallptcl::inline image {
namespace {

constexpr std::array<const char*, 3> mean_names{"R", "G", "B"};
constexpr std::array<const char*, 3> variance_names{"variance.R", "variance.G", "variance.B"};

/// Frees tinyexr's message and returns it as an error.
Error failure(std::string_view doing, const char* message) {
  Error error = bad_input("cannot {} the EXR: {}", doing, trim(message ? message : "damaged data"));
  FreeEXRErrorMessage(message);
  return error;
}

template <class Field>
void set_text(Field& field, std::string_view text) {
  text.copy(field, sizeof field - 1);
}

/// tinyexr aborts on a header whose attributes contradict the layout that the version field names.
void require_consistent_layout(std::string_view attributes, bool tiled) {
  const auto take = [&attributes](std::size_t size) {
    if (size > attributes.size()) throw bad_input("the file ends within its header");
    const std::string_view taken = attributes.substr(0, size);
    attributes.remove_prefix(size);
    return taken;
  };
  const auto take_name = [&] {
    const std::string_view name = take(attributes.find('\0'));
    take(1);
    return name;
  };
  bool has_tiles = false;
  for (std::string_view name = take_name(); !name.empty(); name = take_name()) {
    take_name();  // the attribute's type
    std::uint32_t size = 0;
    take(sizeof size).copy(reinterpret_cast<char*>(&size), sizeof size);
    const std::string_view value = take(size);
    constexpr std::array lossy{"PXR24", "B44", "B44A", "DWAA", "DWAB"};
    if (name == "compression" && size == 1 && value[0] >= 5 && value[0] <= 9) {
      throw bad_input(
          "its compression is {}, which is lossy and cannot be read; save it with ZIP, PIZ, RLE or "
          "none",
          lossy.at(value[0] - 5));
    }
    has_tiles |= name == "tiles";
    if (name == "tiles" && tiled && size != 9) throw failure("read", nullptr);
    if (name == "type" &&
        value.substr(0, value.find('\0')) != (tiled ? "tiledimage" : "scanlineimage")) {
      throw failure("read", nullptr);
    }
  }
  if (tiled && !has_tiles) throw failure("read", nullptr);
}

/// A single-part file, decoded.
class ExrReader {
 public:
  explicit ExrReader(std::string_view bytes) {
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    EXRVersion version{};
    if (ParseEXRVersionFromMemory(&version, data, bytes.size()) != TINYEXR_SUCCESS) {
      throw failure("read", nullptr);
    }
    if (version.multipart || version.non_image) {
      throw bad_input("deep and multi-part EXR files are not supported");
    }
    require_consistent_layout(bytes.substr(8), version.tiled != 0);
    const char* message = nullptr;
    if (ParseEXRHeaderFromMemory(&header_, &version, data, bytes.size(), &message) != 0) {
      throw failure("read", message);
    }
    prepare_header(bytes.size());
    if (LoadEXRImageFromMemory(&image_, &header_, data, bytes.size(), &message) != 0) {
      image_ = {};  // tinyexr has freed it
      throw failure("read", message);
    }
  }
  ExrReader(const ExrReader&) = delete;
  ExrReader& operator=(const ExrReader&) = delete;

  Image picture() const {
    Image picture{.width = static_cast<std::uint32_t>(image_.width),
                  .height = static_cast<std::uint32_t>(image_.height)};
    const bool has_variance = std::ranges::all_of(
        variance_names, [this](const char* name) { return find_channel(name) >= 0; });
    for (std::size_t channel = 0; channel < 3; ++channel) {
      picture.mean[channel] = plane(colour_channel(mean_names[channel]));
      if (has_variance) picture.variance[channel] = plane(find_channel(variance_names[channel]));
    }
    for (const auto& note : std::span(header_.custom_attributes, header_.num_custom_attributes)) {
      if (std::string_view(note.type) != "string") continue;
      const auto* text = reinterpret_cast<const char*>(note.value);
      picture.notes[note.name] = std::string(text, strnlen(text, note.size));
    }
    return picture;
  }

 private:
  /// tinyexr trusts the header: it would abort on some values, and allocate for others.
  void prepare_header(std::size_t file_size) {
    const EXRBox2i& window = header_.data_window;
    const std::int64_t width = std::int64_t{window.max_x} - window.min_x + 1;
    const std::int64_t height = std::int64_t{window.max_y} - window.min_y + 1;
    require_image_size(width, height);
    header_.chunk_count = 0;  // so that it follows from the size
    if (header_.tiled) {
      require_image_size(header_.tile_size_x, header_.tile_size_y);
      const std::size_t tiles = (width / header_.tile_size_x) * (height / header_.tile_size_y);
      if (header_.tile_level_mode > TINYEXR_TILE_RIPMAP_LEVELS || 8 * tiles > file_size) {
        throw failure("read", nullptr);
      }
    }
    for (int index = 0; index < header_.num_channels; ++index) {
      const EXRChannelInfo& channel = header_.channels[index];
      if (channel.x_sampling != 1 || channel.y_sampling != 1) {
        throw bad_input("subsampled EXR channels are not supported");
      }
      if (channel.pixel_type == TINYEXR_PIXELTYPE_HALF) {
        header_.requested_pixel_types[index] = TINYEXR_PIXELTYPE_FLOAT;
      }
    }
    // The order of the lines in the file does not turn the picture over, but tinyexr would.
    header_.line_order = 0;
  }

  int find_channel(std::string_view name) const {
    for (int index = 0; index < header_.num_channels; ++index) {
      if (name == header_.channels[index].name &&
          header_.requested_pixel_types[index] == TINYEXR_PIXELTYPE_FLOAT) {
        return index;
      }
    }
    return -1;
  }

  int colour_channel(std::string_view name) const {
    if (const int index = find_channel(name); index >= 0) return index;
    if (const int grey = find_channel("Y"); grey >= 0 && find_channel("RY") < 0) return grey;
    if (header_.num_channels == 1 && find_channel(header_.channels[0].name) == 0) return 0;
    throw bad_input("the EXR has neither R, G and B nor grey in half or float channels");
  }

  std::vector<float> plane(int channel) const {
    const std::size_t width = image_.width;
    std::vector<float> values(width * image_.height);
    if (!header_.tiled) {
      std::memcpy(values.data(), image_.images[channel], values.size() * sizeof(float));
      return values;
    }
    for (const EXRTile& tile : std::span(image_.tiles, image_.num_tiles)) {
      const std::int64_t left = std::int64_t{tile.offset_x} * header_.tile_size_x;
      const std::int64_t top = std::int64_t{tile.offset_y} * header_.tile_size_y;
      if (left < 0 || top < 0 || tile.width < 1 || left + tile.width > image_.width ||
          top + tile.height > image_.height) {
        throw bad_input("a tile of the EXR lies outside the picture");
      }
      for (std::int64_t row = 0; row < tile.height; ++row) {
        std::memcpy(&values[(top + row) * width + left],
                    tile.images[channel] + row * header_.tile_size_x * sizeof(float),
                    tile.width * sizeof(float));
      }
    }
    return values;
  }

  EXRHeader header_{};
  EXRImage image_{};
  std::unique_ptr<EXRHeader, int (*)(EXRHeader*)> header_owner_{&header_, FreeEXRHeader};
  std::unique_ptr<EXRImage, int (*)(EXRImage*)> image_owner_{&image_, FreeEXRImage};
};

/// tinyexr takes what it only reads through pointers to non-const.
unsigned char* writable_bytes(const void* data) {
  return static_cast<unsigned char*>(const_cast<void*>(data));
}

}  // namespace

void write_exr(const Image& image, const ByteSink& sink) {
  std::vector<EXRChannelInfo> channels;
  std::vector<unsigned char*> planes;
  const auto add = [&](const Planes& source, const std::array<const char*, 3>& names) {
    for (const std::size_t channel : {2, 1, 0}) {  // the format wants names in order: B, G, R
      set_text(channels.emplace_back().name, names[channel]);
      planes.push_back(writable_bytes(source[channel].data()));
    }
  };
  add(image.mean, mean_names);
  if (!image.variance[0].empty()) add(image.variance, variance_names);
  std::vector<int> types(channels.size(), TINYEXR_PIXELTYPE_FLOAT);

  std::vector<EXRAttribute> attributes;
  for (const auto& [key, note] : image.notes) {
    EXRAttribute& attribute = attributes.emplace_back();
    set_text(attribute.name, key);
    set_text(attribute.type, "string");
    attribute.value = writable_bytes(note.data());
    attribute.size = static_cast<int>(note.size());
  }

  EXRHeader header{};
  header.num_channels = static_cast<int>(channels.size());
  header.channels = channels.data();
  header.pixel_types = header.requested_pixel_types = types.data();
  header.num_custom_attributes = static_cast<int>(attributes.size());
  header.custom_attributes = attributes.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_NONE;  // noise in floats barely compresses
  EXRImage pixels{};
  pixels.images = planes.data();
  pixels.width = static_cast<int>(image.width);
  pixels.height = static_cast<int>(image.height);
  pixels.num_channels = header.num_channels;

  unsigned char* bytes = nullptr;
  const char* message = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&pixels, &header, &bytes, &message);
  if (size == 0) throw failure("encode", message);
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  sink({reinterpret_cast<const char*>(bytes), size});
}

Image decode_exr(std::string_view bytes) { return ExrReader(bytes).picture(); }

}  // namespace smallptcl::inline image
