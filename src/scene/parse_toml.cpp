#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <numbers>
#include <span>
#include <unordered_map>

#include "core/text.hpp"
#include "scene/flaw.hpp"
#include "scene/load.hpp"
#include "scene/spelling.hpp"

namespace smallptcl {
namespace {

constexpr std::string_view comma_advice = " (if that is a decimal comma, write a point)";

/// A table of the file whose keys are all known. Keys match in any letter case.
class Fields {
 public:
  using Keys = std::span<const std::string_view>;

  Fields(const std::string& file, const toml::node& node, std::string_view what, Keys keys)
      : file_(file), node_(node), what_(what), keys_(keys) {
    if (!node.is_table()) throw error(node, fmt::format("{} must be a table", what));
    for (const auto& [written, value] : *node.as_table()) {
      std::string key = lower_case(written.str());
      if (key == "center") key = "centre";
      if (slot(key) == keys.size()) {
        throw error(value, fmt::format("unknown key {} in {}, which takes {}",
                                       excerpt(written.str()), what, fmt::join(keys, ", ")));
      }
      if (find(key)) throw error(value, fmt::format("{} is given twice in {}", key, what));
      values_.at(slot(key)) = &value;
    }
  }

  const toml::node* find(std::string_view key) const {
    return slot(key) < keys_.size() ? values_.at(slot(key)) : nullptr;
  }

  const toml::node& get(std::string_view key) const {
    if (const toml::node* value = find(key)) return *value;
    throw error(node_, fmt::format("{} has no {}", what_, key));
  }

  double number(std::string_view key) const { return to_number(get(key), key); }

  Vec3 vector(std::string_view key) const {
    const toml::array* list = get(key).as_array();
    if (!list || list->size() != 3) {
      throw error(key, fmt::format("{} must be a list of three numbers{}", key,
                                   list && list->size() > 3 ? comma_advice : ""));
    }
    return {to_number((*list)[0], key), to_number((*list)[1], key), to_number((*list)[2], key)};
  }

  /// Red, green and blue, or one number for all three; black if absent.
  Vec3 colour(std::string_view key) const {
    if (!find(key)) return {};
    return get(key).is_number() ? Vec3{1, 1, 1} * number(key) : vector(key);
  }

  const std::string& text(std::string_view key) const {
    if (const auto* value = get(key).as_string()) return value->get();
    throw error(key, fmt::format("{} must be a word in quotes", key));
  }

  /// The enumerator that the value spells; the first if absent.
  template <class Enum>
  Enum choice(std::string_view key, const Spellings& spellings) const {
    if (!find(key)) return {};
    const auto match = std::ranges::find(spellings, lower_case(get(key).value_or("")));
    if (match != spellings.end()) return static_cast<Enum>(match - spellings.begin());
    throw error(key, fmt::format(R"({} must be one of "{}")", key, fmt::join(spellings, "\", \"")));
  }

  void refuse_both(std::string_view key, std::string_view other) const {
    if (find(key) && find(other)) {
      throw error(other, fmt::format("give {} or {}, not both", key, other));
    }
  }

  /// An error at the key's line, or at the table's if the key is absent.
  Error error(std::string_view key, std::string_view cause) const {
    return error(find(key) ? get(key) : node_, cause);
  }

 private:
  std::size_t slot(std::string_view key) const {
    return std::ranges::find(keys_, key) - keys_.begin();
  }

  Error error(const toml::node& at, std::string_view cause) const {
    return bad_line(file_, std::max<std::size_t>(at.source().begin.line, 1), cause);
  }

  double to_number(const toml::node& value, std::string_view key) const {
    if (const auto* real = value.as_floating_point()) return real->get();
    if (const auto* whole = value.as_integer()) return static_cast<double>(whole->get());
    throw error(value, fmt::format("{} holds something other than a number", key));
  }

  const std::string& file_;
  const toml::node& node_;
  std::string_view what_;
  Keys keys_;
  std::array<const toml::node*, 7> values_{};
};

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
  const Fields fields(file, node, "the camera", keys);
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

Materials read_materials(const std::string& file, const Fields& scene) {
  static constexpr std::string_view keys[] = {"surface", "albedo", "emission"};
  const toml::table* table = scene.get("materials").as_table();
  if (!table) throw scene.error("materials", "write each material as [materials.NAME]");
  Materials materials;
  for (const auto& [name, node] : *table) {
    const Fields fields(file, node, "a material", keys);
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

std::vector<Sphere> read_spheres(const std::string& file, const Fields& scene,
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
    const Fields fields(file, node, "a sphere", keys);
    const auto material = materials.find(fields.text("material"));
    if (material == materials.end()) {
      throw fields.error("material", "no material is named " + excerpt(fields.text("material")));
    }
    spheres.push_back({fields.vector("centre"), fields.number("radius"), material->second});
  }
  if (const auto flaw = find_flaw(spheres, camera)) {
    throw Fields(file, (*list)[flaw->sphere.value_or(0)], "a sphere", keys)
        .error(flaw->key, flaw->cause);
  }
  return spheres;
}

toml::table parse_document(std::string_view text, const std::string& name) {
  require_text(text, name);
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
  static constexpr std::string_view keys[] = {"light_sampling", "camera", "materials", "spheres"};
  const toml::table document = parse_document(text, name);
  const Fields fields(name, document, "the scene", keys);
  const Camera camera = read_camera(name, fields.get("camera"));
  return {
      .name = name,
      .camera = camera,
      .light_sampling = fields.choice<LightSampling>("light_sampling", light_sampling_spellings),
      .spheres = read_spheres(name, fields, camera)};
}

}  // namespace smallptcl
