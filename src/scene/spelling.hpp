// How TOML scenes spell the enumerations, in the enumerations' order.
#pragma once

#include <array>
#include <string_view>

namespace smallptcl {

using Spellings = std::array<std::string_view, 3>;

inline constexpr Spellings surface_spellings{"diffuse", "mirror", "glass"};
inline constexpr Spellings light_sampling_spellings{"auto", "on", "off"};

}  // namespace smallptcl
