// Scene files, as docs/scenes.md describes them. Every function here that meets a bad scene throws
// bad_input with one message: the file, the line where there is one, and the cause.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace smallptcl::inline scene {

/// The built-in scene of that name, or else the .toml or .scn file at that path.
Scene load_scene(const std::string& name_or_path);

/// The names of the built-in scenes, sorted.
std::vector<std::string> builtin_scenes();

/// The built-in scenes that were made to exercise a compiler, sorted. Each is a default case of
/// verify, so a change to this list changes users' runs.
std::vector<std::string> core_scenes();

/// The valid scene that a file's text describes; `name` names it, in messages too.
Scene parse_toml(std::string_view text, const std::string& name);
Scene parse_scn(std::string_view text, const std::string& name);

/// Text from which parse_toml(text, scene.name) gives back exactly this scene.
std::string to_toml(const Scene& scene);

/// Refuses a scene built or edited in memory on the grounds on which a file would be refused.
void validate(const Scene& scene);

/// The valid spheres of a text that holds only .scn `sphere` statements, and that starts on
/// `first_line` of the file `name`. Throws bad_input.
std::vector<Sphere> parse_sphere_lines(std::string_view text, const std::string& name,
                                       std::size_t first_line, const Camera& camera);

}  // namespace smallptcl::inline scene
