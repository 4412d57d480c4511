#pragma once

#include <cstdint>

namespace smallptcl::inline scene {

/// The structs and constants that kernels and host share.
namespace layout {
using uint = std::uint32_t;
#include "kernels/tracer/layout.cl"
}  // namespace layout

struct Row {
  float x = 0, y = 0, z = 0, w = 0;
};

}  // namespace smallptcl::inline scene
