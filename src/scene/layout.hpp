#pragma once

#include <cstdint>

namespace smallptcl::inline scene {

/// The structs and constants that kernels and host share.
namespace layout {
using uint = std::uint32_t;
#include <cmath>
#include "kernels/tracer/layout.cl"
}  // namespace layout

struct Row {
  float x = 0, y = 0, z = 0, w = 0;
};

/// Rounds to float, and to zero what is too small to matter, so that no denormal is ever read.
inline float narrow(double value) {
  return std::abs(value) < 0x1p-60 ? 0 : static_cast<float>(value);
}

}  // namespace smallptcl::inline scene
