// What makes a scene invalid, whichever format it came from, and how a file's fault is told.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "scene/scene.hpp"
#include "util/error.hpp"

namespace smallptcl::inline scene {

struct Flaw {
  std::string_view key;  ///< the value at fault, as TOML names it
  std::string cause;
  std::optional<std::size_t> sphere;  ///< its index, from find_flaw() of a list of spheres
};

std::optional<Flaw> find_flaw(const Camera& camera);
std::optional<Flaw> find_flaw(const Material& material);
/// The first flaw of a sphere, taken alone or beside the others as `camera` sees them.
std::optional<Flaw> find_flaw(const std::vector<Sphere>& spheres, const Camera& camera);

/// What is wrong with a scene of that many spheres.
std::optional<std::string> count_flaw(double spheres);

/// The error "name:line: cause", safe to print.
Error bad_line(const std::string& name, std::size_t line, std::string_view cause);

/// Refuses bytes that hold a NUL, as UTF-16 does, for which any other message would mislead.
void require_text(std::string_view bytes, const std::string& name);

}  // namespace smallptcl::inline scene
