#include "scene/flaw.hpp"

#include <algorithm>
#include <cmath>

#include "scene/framing.hpp"
#include "scene/lights.hpp"
#include "scene/load.hpp"
#include "scene/tiny_lights.hpp"
#include "util/limits.hpp"
#include "util/text.hpp"

namespace smallptcl::inline scene {
namespace {

// Between these, products of several values neither overflow nor vanish in a double.
constexpr double max_magnitude = 1e30;
constexpr double min_magnitude = 1e-30;
/// The kernels square lengths in float, after the scene is scaled to its reach.
constexpr double min_radius_to_reach = 1e-12;
/// Sums count in steps of about this much of the brightest emission.
constexpr double min_light_to_brightest = 1e-9;
constexpr double min_picture_to_brightest = 1e-13;
constexpr double min_plane_height = 1e-6;
constexpr double max_plane_height = 1e6;
/// The sine of the angle between direction and up below which rounding would choose the roll.
constexpr double min_sine_to_up = 1e-9;

std::optional<Flaw> outside(std::string_view key, double value, double low, double high) {
  if (value >= low && value <= high) return std::nullopt;
  if (std::isnan(value)) return Flaw{key, fmt::format("{} is NaN, not a number", key)};
  if (value < 0 && low >= 0) return Flaw{key, fmt::format("{} is negative ({})", key, value)};
  return Flaw{key, fmt::format("{} must be from {:g} to {:g}, not {}", key, low, high, value)};
}

std::optional<Flaw> outside(std::string_view key, Vec3 value, double low, double high) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (auto flaw = outside(key, value[axis], low, high)) return flaw;
  }
  return std::nullopt;
}

std::optional<Flaw> too_far(std::string_view key, Vec3 value) {
  return outside(key, value, -max_magnitude, max_magnitude);
}

std::optional<Flaw> sphere_flaw(const Sphere& sphere) {
  if (auto flaw = outside("radius", sphere.radius, min_magnitude, max_magnitude)) return flaw;
  if (auto flaw = too_far("centre", sphere.centre)) return flaw;
  return find_flaw(sphere.material);
}

std::optional<Flaw> contrast_flaw(const std::vector<Sphere>& spheres) {
  double brightest = 0;
  for (const Sphere& sphere : spheres) {
    brightest = std::max(brightest, largest(sphere.material.emission));
  }
  for (std::size_t index = 0; index < spheres.size(); ++index) {
    const double emission = largest(spheres[index].material.emission);
    if (emission > 0 && emission < brightest * min_light_to_brightest) {
      return Flaw{"emission",
                  fmt::format("emission {} is less than {:g} of the brightest light's ({})",
                              emission, min_light_to_brightest, brightest),
                  index};
    }
  }
  return std::nullopt;
}

/// A sphere that is no wall is placed to about 2^-23 of its radius.
std::optional<Flaw> wall_flaw(const std::vector<Sphere>& spheres, Vec3 origin) {
  constexpr double least_clearance = 0x1p-11;
  std::size_t walls = 0;
  for (std::size_t index = 0; index < spheres.size(); ++index) {
    if (clearance(spheres[index], origin) >= least_clearance || ++walls <= max_walls) continue;
    return Flaw{"radius",
                fmt::format("more than {} spheres have a radius of over {} times their distance "
                            "from the camera",
                            max_walls, 1 / least_clearance),
                index};
  }
  return std::nullopt;
}

std::optional<Flaw> tiny_light_flaw(const std::vector<Sphere>& spheres, Vec3 origin) {
  const auto brightness = [](const Sphere& sphere) { return largest(sphere.material.emission); };
  double arriving = 0;
  for (const Sphere& sphere : spheres) {
    const double sine = sphere.radius / std::max(length(sphere.centre - origin), sphere.radius);
    arriving = std::max(arriving, brightness(sphere) * sine * sine);
  }
  const auto brightest = std::ranges::max_element(spheres, {}, brightness);
  if (arriving >= brightness(*brightest) * min_picture_to_brightest) return std::nullopt;
  return Flaw{"radius",
              fmt::format("this light is too small to count: it casts under {:g} of its radiance "
                          "on the scene, and lies too near another sphere to be taken for a point",
                          min_picture_to_brightest),
              brightest - spheres.begin()};
}

/// A float places a hit to about 2^-23 of its distance. A sliver that adds little may stay.
std::optional<Flaw> thin_cap_flaw(std::vector<Sphere> spheres, Vec3 origin) {
  constexpr double least_height = 0x1p-16;
  for (Sphere& sphere : spheres) sphere.centre = sphere.centre - origin;
  const std::vector<SampledLight> lights = choose_lights(spheres, LightSampling::on);
  double all = 0;
  for (const SampledLight& light : lights) all += light_at_origin(light, spheres);
  for (const SampledLight& light : lights) {
    if (!light.cap || light_at_origin(light, spheres) < all / 100) continue;
    const Vec3 pole = place_of(light, spheres);
    const Sphere& cutter = spheres[light.cap->cutter];
    const double height = std::abs(length(pole - cutter.centre) - cutter.radius);
    if (height >= least_height * length(pole)) continue;
    return Flaw{"centre",
                fmt::format("this light stands out from the sphere that hides it by only {:.2g}, "
                            "which is under 1/65536 of its distance from the camera",
                            height),
                light.sphere};
  }
  return std::nullopt;
}

/// What floats or sums could not hold, even as pack() places the spheres.
std::optional<Flaw> precision_flaw(std::vector<Sphere> spheres, const Camera& camera) {
  widen_tiny_lights(spheres, camera);
  const Framing framing = frame_view(spheres, camera, 1024, 768);
  if (const auto index = too_deep_in_view(spheres, camera, framing)) {
    return Flaw{"centre",
                "the view is too narrow to show this sphere so far behind the first surface on the "
                "way; widen fov, or raise ray_start to pass that surface",
                index};
  }
  const Vec3 origin = camera.position + framing.start;
  if (auto flaw = wall_flaw(spheres, origin)) return flaw;
  if (auto flaw = tiny_light_flaw(spheres, origin)) return flaw;
  return thin_cap_flaw(std::move(spheres), origin);
}

}  // namespace

std::optional<Flaw> find_flaw(const Camera& camera) {
  if (auto flaw = too_far("position", camera.position)) return flaw;
  if (auto flaw = too_far("direction", camera.direction)) return flaw;
  if (auto flaw = too_far("up", camera.up)) return flaw;
  if (length(camera.direction) < min_magnitude) {
    return Flaw{"direction", "the camera has no direction: it looks at its own position"};
  }
  if (length(camera.up) < min_magnitude) return Flaw{"up", "the camera's up has no length"};
  if (length(cross(unit(camera.direction), unit(camera.up))) < min_sine_to_up) {
    return Flaw{"up", fmt::format("the camera's direction is parallel to up ({}, {}, {})",
                                  camera.up.x, camera.up.y, camera.up.z)};
  }
  if (auto flaw = outside("ray_start", camera.ray_start, 0, max_magnitude)) return flaw;
  return outside("plane_height", camera.plane_height, min_plane_height, max_plane_height);
}

std::optional<Flaw> find_flaw(const Material& material) {
  if (auto flaw = outside("albedo", material.albedo, 0, 1)) return flaw;
  if (auto flaw = outside("emission", material.emission, 0, max_magnitude)) return flaw;
  if (largest(material.emission) == 0) return std::nullopt;
  return outside("emission", largest(material.emission), min_magnitude, max_magnitude);
}

std::optional<Flaw> find_flaw(const std::vector<Sphere>& spheres, const Camera& camera) {
  double reach = camera.ray_start;
  for (std::size_t index = 0; index < spheres.size(); ++index) {
    const Sphere& sphere = spheres[index];
    if (const auto flaw = sphere_flaw(sphere)) return Flaw{flaw->key, flaw->cause, index};
    reach = std::max(reach, length(sphere.centre - camera.position) + sphere.radius);
  }
  const auto smallest = std::ranges::min_element(spheres, {}, &Sphere::radius);
  if (smallest == spheres.end()) return std::nullopt;
  if (smallest->radius >= reach * min_radius_to_reach) {
    if (auto flaw = contrast_flaw(spheres)) return flaw;
    return precision_flaw(spheres, camera);
  }
  return Flaw{"radius",
              fmt::format("radius {} is less than {:g} of the scene's reach from the camera ({:g})",
                          smallest->radius, min_radius_to_reach, reach),
              smallest - spheres.begin()};
}

std::optional<std::string> count_flaw(double spheres) {
  if (spheres < 1) return "the scene has no spheres";
  if (spheres > max_spheres) return fmt::format("more than the limit of {} spheres", max_spheres);
  return std::nullopt;
}

void validate(const Scene& scene) {
  const std::string name = printable_line(scene.name);
  if (const auto cause = count_flaw(static_cast<double>(scene.spheres.size()))) {
    throw bad_input("{}: {}", name, *cause);
  }
  if (const auto flaw = find_flaw(scene.camera)) throw bad_input("{}: {}", name, flaw->cause);
  if (const auto flaw = find_flaw(scene.spheres, scene.camera)) {
    throw bad_input("{}: sphere {}: {}", name, flaw->sphere.value_or(0) + 1, flaw->cause);
  }
}

Error bad_line(const std::string& name, std::size_t line, std::string_view cause) {
  return bad_input("{}:{}: {}", printable_line(name), line, printable_line(cause));
}

void require_text(std::string_view bytes, const std::string& name) {
  const std::size_t nul = bytes.find('\0');
  if (nul == std::string_view::npos) return;
  throw bad_line(name, 1 + std::ranges::count(bytes.substr(0, nul), '\n'),
                 "a NUL byte: the file is UTF-16 or not text; save it as UTF-8");
}

}  // namespace smallptcl::inline scene
