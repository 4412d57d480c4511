#pragma once

#include <string_view>

namespace smallptcl::inline verify {

/// Whether a case, or a round of stress, does without the light sampling of its scene. Without a
/// shadow ray the kernel has smallpt's own shape, and compiles in half the time.
inline bool finds_lights_by_chance(std::string_view scene, std::string_view variant) {
  return scene == "cornell" && !variant.starts_with("default");
}

}  // namespace smallptcl::inline verify
