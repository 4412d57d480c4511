#pragma once

#include <cmath>

namespace smallptcl::inline scene {

/// Rounds to float, and to zero what is too small to matter, so that no denormal is ever read.
inline float narrow(double value) {
  return std::abs(value) < 0x1p-60 ? 0 : static_cast<float>(value);
}

}  // namespace smallptcl::inline scene
