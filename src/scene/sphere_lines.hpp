#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace smallptcl::inline scene {

/// The valid spheres of a text that holds only .scn `sphere` statements, and that starts on
/// `first_line` of the file `name`. Throws bad_input.
std::vector<Sphere> parse_sphere_lines(std::string_view text, const std::string& name,
                                       std::size_t first_line, const Camera& camera);

}  // namespace smallptcl::inline scene
