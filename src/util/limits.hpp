#pragma once

#include <cstdint>

namespace smallptcl::inline util {

inline constexpr std::uint32_t max_image_side = 32'768;
inline constexpr std::uint64_t max_image_pixels = std::uint64_t{1} << 28;
/// With a path's radiance under 2^40 quanta, this many cannot overflow a 64-bit sum.
inline constexpr std::uint32_t max_samples = 1U << 24;
inline constexpr std::uint32_t max_spheres = 1'000'000;
/// The most surfaces that a path meets: in a scene of ordinary albedos, and in any.
inline constexpr std::uint32_t usual_depth = 1024;
inline constexpr std::uint32_t max_depth = 65'536;

}  // namespace smallptcl::inline util
