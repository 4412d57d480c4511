#include "scene/pack.hpp"

#include <algorithm>
#include <cmath>

#include "scene/lights.hpp"
#include "scene/room.hpp"
#include "scene/tree.hpp"
#include "util/limits.hpp"

namespace smallptcl::inline scene {
namespace {

Row row(Vec3 vector, double scalar) {
  return {narrow(vector.x), narrow(vector.y), narrow(vector.z), narrow(scalar)};
}

void store(float (&target)[3], Vec3 vector) {
  for (std::size_t axis = 0; axis < 3; ++axis) target[axis] = narrow(vector[axis]);
}

/// Of spheres that coincide, only the last is kept, as smallpt would show it. A ray leaving one
/// would otherwise meet its twin at once.
std::vector<Sphere> without_twins(std::vector<Sphere> spheres) {
  const auto shape = [](const Sphere& sphere) {
    return std::tie(sphere.radius, sphere.centre.x, sphere.centre.y, sphere.centre.z);
  };
  std::ranges::reverse(spheres);
  std::ranges::stable_sort(spheres, std::greater{}, shape);
  spheres.erase(std::ranges::unique(spheres, {}, shape).begin(), spheres.end());
  return spheres;
}

/// Moves the origin and scales by a power of two, so that the farthest surface is under 2^20 away
/// whatever the scene's units. Returns the scale.
double normalise(std::vector<Sphere>& spheres, const Camera& camera) {
  const Vec3 start = unit(camera.direction) * camera.ray_start;
  double reach = camera.ray_start;
  for (Sphere& sphere : spheres) {
    sphere.centre = sphere.centre - camera.position - start;
    reach = std::max(reach, length(sphere.centre) + sphere.radius);
  }
  int exponent = 0;
  std::frexp(reach, &exponent);
  const double scale = std::ldexp(1.0, 20 - exponent);
  for (Sphere& sphere : spheres) {
    sphere.centre = sphere.centre * scale;
    sphere.radius *= scale;
  }
  return scale;
}

/// Sorts spheres, which come largest first, into the frame's three runs, and builds the tree.
Tree arrange(std::vector<Sphere>& spheres, layout::Frame& frame) {
  // Each run is scanned for every ray, so each is kept short.
  constexpr std::uint32_t most_walls = layout::MAX_WALLS;
  constexpr std::uint32_t most_loose = 16;
  const auto is_wall = [](const Sphere& sphere) {
    return sphere.radius > 32 * std::abs(length(sphere.centre) - sphere.radius);
  };
  const auto balls = std::stable_partition(spheres.begin(), spheres.end(), is_wall);
  frame.sphere_end = static_cast<std::uint32_t>(spheres.size());
  frame.wall_end = std::min(static_cast<std::uint32_t>(balls - spheres.begin()), most_walls);

  // A ball far larger than the rest would swell every box above it.
  frame.loose_end = frame.wall_end;
  const double typical_radius = spheres[(frame.wall_end + frame.sphere_end - 1) / 2].radius;
  const bool few = frame.sphere_end - frame.wall_end <= 4;
  while (frame.loose_end < std::min(frame.sphere_end, frame.wall_end + most_loose) &&
         (few || spheres[frame.loose_end].radius > 64 * typical_radius)) {
    ++frame.loose_end;
  }

  const std::vector<Sphere> inside(spheres.begin() + frame.loose_end, spheres.end());
  Tree tree = build_tree(inside, frame.loose_end);
  for (std::size_t i = 0; i < inside.size(); ++i) {
    spheres[frame.loose_end + i] = inside[tree.order[i]];
  }
  return tree;
}

void pack_camera(const Camera& camera, const View& view, double scale, layout::Frame& frame) {
  const Vec3 ahead = unit(camera.direction);
  const double pixel = camera.plane_height / view.height;
  const Vec3 right = unit(cross(ahead, unit(camera.up))) * pixel;
  const Vec3 down = cross(ahead, right);
  store(frame.eye, ahead * (-camera.ray_start * scale));
  store(frame.corner, ahead - right * (view.width / 2.0) - down * (view.height / 2.0));
  store(frame.right, right);
  store(frame.down, down);
  frame.ray_start = narrow(camera.ray_start * scale);
  frame.image_width = view.width;
  frame.seed = view.seed;
  frame.depth_limit = max_depth;
}

Row shape_row(const Sphere& sphere, bool wall) {
  const double distance = length(sphere.centre);
  if (wall) return row({}, (distance - sphere.radius) * (distance + sphere.radius) / sphere.radius);
  return row(sphere.centre, sphere.radius * sphere.radius);
}

Row surface_row(const Material& material, bool roulette) {
  // Rounded up, so that making up for the paths lost never lifts the throughput above 1.
  constexpr double certain = 65'536;
  double survival = std::ceil(largest(material.albedo) * certain);
  if (!roulette && survival > 0) survival = certain;
  const std::uint32_t emits = largest(material.emission) > 0 ? layout::EMITS_BIT : 0;
  return row(material.albedo * certain / std::max(survival, 1.0),
             static_cast<std::uint32_t>(survival) << layout::SURVIVAL_SHIFT | emits |
                 static_cast<std::uint32_t>(material.surface));
}

Row emission_row(Vec3 quanta, double inverse_chance) {
  const auto visible = [](double value) { return value < 0x1p-20 ? 0 : value; };
  return row({visible(quanta.x), visible(quanta.y), visible(quanta.z)}, inverse_chance);
}

}  // namespace

PackedScene pack(const Scene& scene, const View& view) {
  PackedScene packed{.view = view};
  layout::Frame& frame = packed.frame;
  std::vector<Sphere> spheres = without_twins(scene.spheres);
  pack_camera(scene.camera, view, normalise(spheres, scene.camera), frame);
  const Tree tree = arrange(spheres, frame);
  fit_room(std::span(spheres).first(frame.wall_end), frame);
  const std::vector<std::uint32_t> lights =
      light_table(spheres, frame.wall_end, scene.light_sampling);
  std::vector<double> inverse_chances(spheres.size());
  for (const std::uint32_t light : lights) ++inverse_chances[light];
  for (double& entries : inverse_chances) {
    if (entries > 0) entries = static_cast<double>(lights.size()) / entries;
  }
  packed.quantum = choose_quantum(spheres, inverse_chances);

  const std::uint32_t count = frame.sphere_end;
  frame.materials = 2 * count;
  frame.lights = 5 * count;
  frame.light_count = static_cast<std::uint32_t>(lights.size());
  frame.nodes = frame.lights + frame.light_count;
  frame.root = tree.root;

  packed.rows.resize(frame.lights);
  for (std::uint32_t i = 0; i < count; ++i) {
    const Sphere& sphere = spheres[i];
    packed.rows[2 * i + layout::SHAPE] = shape_row(sphere, i < frame.wall_end);
    packed.rows[2 * i + layout::NORMAL] = row(sphere.centre / -sphere.radius, 1 / sphere.radius);
    Row* const material = &packed.rows[frame.materials + 3 * i];
    material[layout::SURFACE] = surface_row(sphere.material, false);
    material[layout::ROULETTE] = surface_row(sphere.material, true);
    material[layout::EMISSION] =
        emission_row(sphere.material.emission / packed.quantum, inverse_chances[i]);
  }
  for (const std::uint32_t light : lights) packed.rows.push_back(row({}, light));
  packed.rows.insert(packed.rows.end(), tree.nodes.begin(), tree.nodes.end());
  return packed;
}

}  // namespace smallptcl::inline scene
