#include <cmath>
#include <numbers>
#include <unordered_map>

#include "scene/load.hpp"
#include "scene/toml_fields.hpp"
#include "util/limits.hpp"

namespace smallptcl::inline scene {
namespace {

/// 2 tan(fov / 2), from the series of sine and cosine: libm's last bit varies by platform.
double plane_height_of(double fov_degrees) {
  const double angle = fov_degrees * (std::numbers::pi / 360);
  double sine_over_angle = 1;
  double cosine = 1;
  for (int order = 24; order > 0; order -= 2) {
    sine_over_angle = 1 - sine_over_angle * angle * angle / (order * (order + 1));
    cosine = 1 - cosine * angle * angle / (order * (order - 1));
  }
  return 2 * angle * sine_over_angle / cosine;
}

Camera read_camera(const std::string& file, const toml::node& node) {
  static constexpr std::string_view keys[] = {"position", "look_at",      "direction", "up",
                                              "fov",      "plane_height", "ray_start"};
  const TomlFields fields(file, node, "the camera", keys);
  fields.refuse_both("look_at", "direction");
  fields.refuse_both("fov", "plane_height");

  Camera camera{.position = fields.vector("position")};
  if (fields.find("look_at")) {
    camera.direction = fields.vector("look_at") - camera.position;
  } else if (fields.find("direction")) {
    camera.direction = fields.vector("direction");
  } else {
    throw fields.error("direction", "the camera has no direction: give look_at or direction");
  }
  if (fields.find("up")) camera.up = fields.vector("up");
  if (fields.find("ray_start")) camera.ray_start = fields.number("ray_start");
  if (fields.find("plane_height")) camera.plane_height = fields.number("plane_height");
  if (fields.find("fov")) {
    const double fov = fields.number("fov");
    if (!(fov >= 0.001 && fov <= 179.999)) {
      throw fields.error("fov", fmt::format("fov must be from 0.001 to 179.999, not {}", fov));
    }
    camera.plane_height = plane_height_of(fov);
  }
  if (const auto flaw = find_flaw(camera)) {
    const bool aimed = flaw->key == "direction" && fields.find("look_at");
    throw fields.error(aimed ? "look_at" : flaw->key, flaw->cause);
  }
  return camera;
}

using Materials = std::unordered_map<std::string_view, Material>;

Materials read_materials(const std::string& file, const TomlFields& scene) {
  static constexpr std::string_view keys[] = {"surface", "albedo", "emission"};
  const toml::table* table = scene.get("materials").as_table();
  if (!table) throw scene.error("materials", "write each material as [materials.NAME]");
  Materials materials;
  for (const auto& [name, node] : *table) {
    const TomlFields fields(file, node, "a material", keys);
    const Material material{.surface = fields.choice<Surface>("surface", surface_spellings),
                            .albedo = fields.colour("albedo"),
                            .emission = fields.colour("emission")};
    if (const auto flaw = find_flaw(material)) throw fields.error(flaw->key, flaw->cause);
    if (!fields.find("albedo") && !fields.find("emission")) {
      throw fields.error("albedo", "a material needs an albedo or an emission");
    }
    materials.emplace(name.str(), material);
  }
  return materials;
}

std::vector<Sphere> read_spheres(const std::string& file, const TomlFields& scene,
                                 const Camera& camera) {
  static constexpr std::string_view keys[] = {"centre", "radius", "material"};
  const toml::array* list = scene.get("spheres").as_array();
  if (!list) throw scene.error("spheres", "write each sphere under [[spheres]]");
  if (const auto cause = count_flaw(static_cast<double>(list->size()))) {
    throw scene.error("spheres", *cause);
  }
  const Materials materials = read_materials(file, scene);
  std::vector<Sphere> spheres;
  spheres.reserve(list->size());
  for (const toml::node& node : *list) {
    const TomlFields fields(file, node, "a sphere", keys);
    const auto material = materials.find(fields.text("material"));
    if (material == materials.end()) {
      throw fields.error("material",
                         "no material is named " + quoted_word(fields.text("material")));
    }
    spheres.push_back({fields.vector("centre"), fields.number("radius"), material->second});
  }
  if (const auto flaw = find_flaw(spheres, camera)) {
    throw TomlFields(file, (*list)[flaw->sphere.value_or(0)], "a sphere", keys)
        .error(flaw->key, flaw->cause);
  }
  return spheres;
}

std::vector<Sphere> read_sphere_lines(const std::string& file, const TomlFields& scene,
                                      const Camera& camera) {
  scene.refuse_both("sphere_lines", "spheres");
  scene.refuse_both("sphere_lines", "materials");
  const std::string& text = scene.text("sphere_lines");
  // Counted from the string's end, since TOML drops a line break that follows the opening quotes.
  const toml::source_region& region = scene.get("sphere_lines").source();
  const std::size_t breaks =
      std::min<std::size_t>(std::ranges::count(text, '\n'), region.end.line - region.begin.line);
  std::vector<Sphere> spheres = parse_sphere_lines(text, file, region.end.line - breaks, camera);
  if (const auto cause = count_flaw(static_cast<double>(spheres.size()))) {
    throw scene.error("sphere_lines", *cause);
  }
  return spheres;
}

std::uint32_t read_max_depth(const TomlFields& scene) {
  if (!scene.find("max_depth")) return 0;
  const double depth = scene.number("max_depth");
  if (depth >= 1 && depth <= max_depth && depth == std::floor(depth)) {
    return static_cast<std::uint32_t>(depth);
  }
  throw scene.error(
      "max_depth",
      fmt::format("max_depth must be a whole number from 1 to {}, not {}", max_depth, depth));
}

/// Parsing too many spheres would take seconds and gigabytes, so first count the word that each
/// one has, wherever it stands before a line's comment.
void refuse_too_many_spheres(std::string_view text, const std::string& name) {
  std::size_t spheres = 0;
  for (std::size_t line = 1; !text.empty(); ++line) {
    const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    const std::string_view code =
        text.substr(0, std::min(text.substr(0, length).find('#'), length));
    for (const std::string_view word : {"radius =", "radius=", "sphere "}) {
      for (auto at = code.find(word); at != code.npos; at = code.find(word, at + 1)) ++spheres;
    }
    if (spheres > max_spheres)
      throw bad_line(name, line, count_flaw(static_cast<double>(spheres)).value_or(""));
    text.remove_prefix(length);
  }
}

/// The parser recurses once for each part of a dotted key, and bounds only brackets by itself.
void refuse_deep_keys(std::string_view text, const std::string& name) {
  constexpr int most_parts = 32;
  int parts = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"' || letter == '\'') {
      const std::string triple(3, letter);
      const std::string quote = text.substr(at).starts_with(triple) ? triple : triple.substr(2);
      for (at += quote.size(); at < text.size() && !text.substr(at).starts_with(quote);)
        at += letter == '"' && text[at] == '\\' ? 2 : 1;
      // A long string may end in quotes of its own.
      while (quote.size() > 1 && at + 1 < text.size() && text[at + 1] == letter) ++at;
    } else if (letter == '#') {
      at = std::min(text.find('\n', at), text.size()) - 1;
    } else if (letter == '=' || letter == ',' || letter == '\n') {
      parts = 1;
    } else if (letter == '.' && ++parts > most_parts) {
      throw bad_line(name, std::ranges::count(text.substr(0, at), '\n') + 1,
                     fmt::format("a key can have at most {} dotted parts", most_parts));
    }
  }
}

toml::table parse_document(std::string_view text, const std::string& name) {
  require_text(text, name);
  refuse_too_many_spheres(text, name);
  refuse_deep_keys(text, name);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::string_view cause = error.description();
    throw bad_line(name, error.source().begin.line,
                   fmt::format("{}{}", cause, cause.ends_with("saw ','") ? comma_advice : ""));
  }
}

}  // namespace

Scene parse_toml(std::string_view text, const std::string& name) {
  static constexpr std::string_view keys[] = {"light_sampling", "camera",       "materials",
                                              "spheres",        "sphere_lines", "max_depth"};
  const toml::table document = parse_document(text, name);
  const TomlFields fields(name, document, "the scene", keys);
  const Camera camera = read_camera(name, fields.get("camera"));
  return {
      .name = name,
      .camera = camera,
      .light_sampling = fields.choice<LightSampling>("light_sampling", light_sampling_spellings),
      .spheres = fields.find("sphere_lines") ? read_sphere_lines(name, fields, camera)
                                             : read_spheres(name, fields, camera),
      .max_depth = read_max_depth(fields)};
}

}  // namespace smallptcl::inline scene
