#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "scene/pack.hpp"

namespace smallptcl::inline tracer {

/// One of the values that kernels/diagnose/values.cl lists.
struct PathValue {
  std::string_view stage, name;
  std::uint32_t bounce = 0;  ///< from 1; 0 at the camera
  bool real = false;
  std::uint32_t bits = 0;
};

/// What one sample of one pixel computes on its way.
struct PathRecord {
  /// In order. The first is the path's key; a ray that misses leaves only its hit.sphere.
  std::vector<PathValue> values;
  std::uint32_t rays = 0;  ///< calls of find_hit()
  bool missed = false;     ///< whether the last ray did

  /// The trail that kernels/diagnose/watch.cl must leave when it watches the first `count` values.
  std::uint32_t digest(std::size_t count) const;
};

PathRecord record_path(const PackedScene& scene, bool rounded_math, std::uint32_t x,
                       std::uint32_t y, std::uint32_t sample);

}  // namespace smallptcl::inline tracer
