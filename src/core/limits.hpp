#pragma once

#include <cstdint>

namespace smallptcl {

inline constexpr std::uint32_t max_image_side = 32'768;
inline constexpr std::uint64_t max_image_pixels = std::uint64_t{1} << 28;
/// With a path's radiance under 2^40 quanta, this many cannot overflow a 64-bit sum.
inline constexpr std::uint32_t max_samples = 1U << 24;
inline constexpr std::uint32_t max_spheres = 1'000'000;
/// The most surfaces that a path meets. At albedo 0.95 the rest would add 2 parts in a million.
inline constexpr std::uint32_t max_depth = 256;

}  // namespace smallptcl
