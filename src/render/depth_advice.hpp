#pragma once

#include <string>

#include "scene/scene.hpp"

namespace smallptcl::inline render {

/// What a user should know if a scene sets no depth and hardly absorbs light; otherwise empty.
/// A few paths are traced on the host to tell, in the rare scene whose albedos allow it.
std::string depth_advice(const Scene& scene, std::uint32_t depth_limit);

}  // namespace smallptcl::inline render
