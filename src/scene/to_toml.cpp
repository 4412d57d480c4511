#include <fmt/core.h>

#include <unordered_map>

#include "scene/load.hpp"
#include "scene/spelling.hpp"

namespace smallptcl {
namespace {

/// fmt writes the shortest digits that read back as the same double.
std::string list(Vec3 value) { return fmt::format("[{}, {}, {}]", value.x, value.y, value.z); }

std::string inline_table(const Material& material) {
  return fmt::format(
      R"({{ surface = "{}", albedo = {}{} }})",
      surface_spellings.at(static_cast<std::size_t>(material.surface)), list(material.albedo),
      material.emission == Vec3{} ? std::string() : ", emission = " + list(material.emission));
}

}  // namespace

std::string to_toml(const Scene& scene) {
  std::string spheres;
  std::string materials;
  std::unordered_map<std::string, std::size_t> numbers;
  for (const Sphere& sphere : scene.spheres) {
    const auto [entry, is_new] = numbers.emplace(inline_table(sphere.material), numbers.size());
    if (is_new) materials += fmt::format("m{} = {}\n", entry->second, entry->first);
    spheres += fmt::format("  {{ centre = {}, radius = {}, material = \"m{}\" }},\n",
                           list(sphere.centre), sphere.radius, entry->second);
  }
  const Camera& camera = scene.camera;
  return fmt::format(
      "light_sampling = \"{}\"\n\nspheres = [\n{}]\n\n"
      "[camera]\nposition = {}\ndirection = {}\nup = {}\nplane_height = {}\nray_start = {}\n\n"
      "[materials]\n{}",
      light_sampling_spellings.at(static_cast<std::size_t>(scene.light_sampling)), spheres,
      list(camera.position), list(camera.direction), list(camera.up), camera.plane_height,
      camera.ray_start, materials);
}

}  // namespace smallptcl
