// How TOML scenes spell the enumerations, in the enumerations' order.
#pragma once

#include <array>
#include <string_view>

#include "scene/scene.hpp"

namespace smallptcl::inline scene {

using Spellings = std::array<std::string_view, 3>;

inline constexpr Spellings surface_spellings{"diffuse", "mirror", "glass"};
inline constexpr Spellings light_sampling_spellings{"auto", "on", "off"};

inline std::string_view to_string(LightSampling setting) {
  return light_sampling_spellings.at(static_cast<std::size_t>(setting));
}

}  // namespace smallptcl::inline scene
