// fmt writes the shortest digits that read back as the same double, in any locale.
#include <fmt/core.h>

#include <algorithm>

#include "scene/load.hpp"

namespace smallptcl::inline scene {
namespace {

/// Nobody edits more by hand, and lines load several times faster than tables.
constexpr std::size_t max_sphere_tables = 1000;

std::string list(Vec3 value) { return fmt::format("[{}, {}, {}]", value.x, value.y, value.z); }

std::string words(Vec3 value) { return fmt::format("{} {} {}", value.x, value.y, value.z); }

std::string sphere_tables(const std::vector<Sphere>& spheres) {
  std::string text = "spheres = [\n";
  std::vector<Material> materials;
  for (const Sphere& sphere : spheres) {
    const std::size_t index = std::ranges::find(materials, sphere.material) - materials.begin();
    if (index == materials.size()) materials.push_back(sphere.material);
    text += fmt::format("  {{ centre = {}, radius = {}, material = \"m{}\" }},\n",
                        list(sphere.centre), sphere.radius, index);
  }
  text += "]\n\n[materials]\n";
  for (std::size_t index = 0; index < materials.size(); ++index) {
    const Material& material = materials[index];
    text += fmt::format("m{} = {{ surface = \"{}\", albedo = {}, emission = {} }}\n", index,
                        surface_spellings.at(static_cast<std::size_t>(material.surface)),
                        list(material.albedo), list(material.emission));
  }
  return text;
}

std::string sphere_lines(const std::vector<Sphere>& spheres) {
  std::string text = "sphere_lines = '''\n";
  for (const auto& [centre, radius, material] : spheres) {
    text += fmt::format("sphere {} {} {} {} {}\n", radius, words(centre), words(material.emission),
                        words(material.albedo), static_cast<int>(material.surface));
  }
  text += "'''\n";
  return text;
}

}  // namespace

std::string to_toml(const Scene& scene) {
  const Camera& camera = scene.camera;
  return fmt::format(
      "light_sampling = \"{}\"\n{}\n{}\n"
      "[camera]\nposition = {}\ndirection = {}\nup = {}\nplane_height = {}\nray_start = {}\n",
      to_string(scene.light_sampling),
      scene.max_depth > 0 ? fmt::format("max_depth = {}\n", scene.max_depth) : "",
      scene.spheres.size() > max_sphere_tables ? sphere_lines(scene.spheres)
                                               : sphere_tables(scene.spheres),
      list(camera.position), list(camera.direction), list(camera.up), camera.plane_height,
      camera.ray_start);
}

}  // namespace smallptcl::inline scene
