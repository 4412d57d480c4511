#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace smallptcl::inline probe {

struct ImageFormat {
  std::string name;                   ///< its channels and their type, such as "rg16f"
  std::uint32_t order, channel_type;  ///< as in cl_image_format
  std::uint32_t pixel_bytes;
  /// Whether every device of the full profile that has images must offer it.
  bool mandatory = false;
};

std::span<const ImageFormat> image_formats();

/// Its index there.
std::optional<std::uint32_t> image_format_named(std::string_view name);

}  // namespace smallptcl::inline probe
