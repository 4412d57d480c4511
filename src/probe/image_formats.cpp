#include "probe/image_formats.hpp"

#include <algorithm>
#include <vector>

namespace smallptcl::inline probe {

std::span<const ImageFormat> image_formats() {
  struct Part {
    std::string name;
    std::uint32_t code, size;
  };
  static const std::vector<ImageFormat> formats = [] {
    const std::vector<Part> orders{{"rgba", 0x10b5, 4},      {"bgra", 0x10b6, 4},
                                   {"argb", 0x10b7, 4},      {"r", 0x10b0, 1},
                                   {"a", 0x10b1, 1},         {"rg", 0x10b2, 2},
                                   {"ra", 0x10b3, 2},        {"intensity", 0x10b8, 1},
                                   {"luminance", 0x10b9, 1}, {"depth", 0x10bd, 1}};
    const std::vector<Part> types{{"32f", 0x10de, 4},  {"16f", 0x10dd, 2}, {"32ui", 0x10dc, 4},
                                  {"16ui", 0x10db, 2}, {"8ui", 0x10da, 1}, {"32i", 0x10d9, 4},
                                  {"16i", 0x10d8, 2},  {"8i", 0x10d7, 1},  {"16", 0x10d3, 2},
                                  {"8", 0x10d2, 1},    {"16s", 0x10d1, 2}, {"8s", 0x10d0, 1}};
    std::vector<ImageFormat> all;
    for (const Part& order : orders) {
      for (const Part& type : types) {
        const std::string name = order.name + type.name;
        all.push_back({name, order.code, type.code, order.size * type.size,
                       name == "bgra8" || (order.name == "rgba" && !name.ends_with('s'))});
      }
    }
    all.push_back({"rgba1010102", 0x10b5, 0x10e0, 4});
    all.push_back({"abgr2101010", 0x10c3, 0x10e5, 4});
    return all;
  }();
  return formats;
}

std::optional<std::uint32_t> image_format_named(std::string_view name) {
  const auto found = std::ranges::find(image_formats(), name, &ImageFormat::name);
  if (found == image_formats().end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - image_formats().begin());
}

}  // namespace smallptcl::inline probe
