#include "scene/pack.hpp"

#include <algorithm>
#include <cmath>

#include "scene/depth.hpp"
#include "scene/framing.hpp"
#include "scene/lights.hpp"
#include "scene/room.hpp"
#include "scene/tiny_lights.hpp"
#include "scene/tree.hpp"

namespace smallptcl::inline scene {
namespace {

Row row(Vec3 vector, double scalar) {
  return {narrow(vector.x), narrow(vector.y), narrow(vector.z), narrow(scalar)};
}

void store(float (&target)[3], Vec3 vector) {
  for (std::size_t axis = 0; axis < 3; ++axis) target[axis] = narrow(vector[axis]);
}

/// Of spheres that coincide, only the last is kept, as smallpt would show it. A ray leaving one
/// would otherwise meet the other at once.
std::vector<Sphere> without_duplicates(std::vector<Sphere> spheres) {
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
double normalise(std::vector<Sphere>& spheres, const Camera& camera, const Framing& framing) {
  double reach = length(framing.start);
  for (Sphere& sphere : spheres) {
    sphere.centre = sphere.centre - camera.position - framing.start;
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
  constexpr std::uint32_t most_loose = 16;
  const auto balls = std::stable_partition(spheres.begin(), spheres.end(), is_wall);
  // Paths remember their side of the first few walls, so the flattest and nearest come first.
  std::ranges::stable_sort(spheres.begin(), balls, {},
                           [](const Sphere& wall) { return clearance(wall, {}); });
  frame.sphere_end = static_cast<std::uint32_t>(spheres.size());
  frame.wall_end = std::min<std::uint32_t>(balls - spheres.begin(), max_walls);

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

void pack_camera(const Camera& camera, const Framing& framing, const View& view, double scale,
                 layout::Frame& frame) {
  const Vec3 ahead = unit(camera.direction);
  const double pixel = camera.plane_height / view.height;
  const Vec3 right = unit(cross(ahead, unit(camera.up))) * pixel;
  const Vec3 down = cross(ahead, right);
  const Vec3 to_corner = right * (view.width / -2.0) - down * (view.height / 2.0);
  frame.advances = framing.advance > 0 ? 1 : 0;
  store(frame.eye,
        frame.advances != 0 ? to_corner * (framing.advance * scale) : framing.start * -scale);
  store(frame.corner, ahead + to_corner);
  store(frame.right, right);
  store(frame.down, down);
  frame.ray_start = narrow(length(framing.start) * scale);
  frame.image_width = view.width;
  frame.seed = view.seed;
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

Row emission_row(Vec3 quanta, double scalar) {
  const auto visible = [](double value) { return value < 0x1p-20 ? 0 : value; };
  return row({visible(quanta.x), visible(quanta.y), visible(quanta.z)}, scalar);
}

void pack_spheres(std::span<const Sphere> spheres, PackedScene& packed) {
  layout::Frame& frame = packed.frame;
  frame.materials = 2 * frame.sphere_end;
  packed.rows.resize(std::size_t{5} * frame.sphere_end);
  for (std::uint32_t i = 0; i < frame.sphere_end; ++i) {
    const Sphere& sphere = spheres[i];
    packed.rows[2 * i + layout::SHAPE] = shape_row(sphere, i < frame.wall_end);
    packed.rows[2 * i + layout::NORMAL] = row(sphere.centre / -sphere.radius, 1 / sphere.radius);
    Row* const material = &packed.rows[frame.materials + 3 * i];
    material[layout::SURFACE] = surface_row(sphere.material, false);
    material[layout::ROULETTE] = surface_row(sphere.material, true);
    material[layout::EMISSION] = emission_row(sphere.material.emission / packed.quantum, -1);
  }
}

void pack_lights(std::span<const Sphere> spheres, std::span<const SampledLight> lights,
                 PackedScene& packed) {
  layout::Frame& frame = packed.frame;
  std::vector<Row>& rows = packed.rows;
  frame.light_count = total_entries(lights);
  frame.lights = static_cast<std::uint32_t>(rows.size());
  frame.light_table = frame.lights + static_cast<std::uint32_t>(lights.size()) * layout::LIGHT_ROWS;
  rows.resize(frame.light_table);
  for (std::uint32_t number = 0; number < lights.size(); ++number) {
    const SampledLight& light = lights[number];
    const Sphere& sphere = spheres[light.sphere];
    (light.cap ? frame.any_cap : frame.any_cone) = 1;
    rows[frame.materials + 3 * light.sphere + layout::EMISSION].w = static_cast<float>(number);
    Row* const own = &rows[frame.lights + number * layout::LIGHT_ROWS];
    own[layout::LIGHT_PLACE] = row(place_of(light, spheres), sphere.radius);
    if (light.cap) own[layout::LIGHT_AXIS] = row(light.cap->axis, light.cap->opening);
    own[layout::LIGHT_POWER] = emission_row(sphere.material.emission / packed.quantum,
                                            static_cast<double>(frame.light_count) / light.entries);
    rows.insert(rows.end(), light.entries, row({static_cast<double>(number), 0, 0}, light.sphere));
  }

  bool enclosed = frame.wall_end <= layout::SIDED_WALLS;
  for (std::uint32_t wall = 0; enclosed && wall < frame.wall_end; ++wall) {
    enclosed = std::ranges::all_of(
        lights, [&](const SampledLight& light) { return lies_within(light, spheres, wall); });
  }
  frame.shading_walls = enclosed ? 0 : ~0U;
  if (enclosed) frame.enclosing_walls = static_cast<std::uint32_t>((1ULL << frame.wall_end) - 1);
}

}  // namespace

PackedScene pack(const Scene& scene, const View& view) {
  PackedScene packed{.view = view};
  layout::Frame& frame = packed.frame;
  std::vector<Sphere> spheres = without_duplicates(scene.spheres);
  widen_tiny_lights(spheres, scene.camera);
  const Framing framing = frame_view(spheres, scene.camera, view.width, view.height);
  pack_camera(scene.camera, framing, view, normalise(spheres, scene.camera, framing), frame);
  const Tree tree = arrange(spheres, frame);
  fit_room(std::span(spheres).first(frame.wall_end), frame);
  frame.depth_limit = scene.max_depth > 0 ? scene.max_depth : depth_for(spheres);
  frame.closed = std::ranges::any_of(spheres, encloses_origin);
  const std::vector<SampledLight> lights = choose_lights(spheres, scene.light_sampling);
  packed.quantum = choose_quantum(spheres, lights, frame.depth_limit);

  pack_spheres(spheres, packed);
  pack_lights(spheres, lights, packed);
  frame.nodes = static_cast<std::uint32_t>(packed.rows.size());
  frame.root = tree.root;
  packed.rows.insert(packed.rows.end(), tree.nodes.begin(), tree.nodes.end());
  return packed;
}

}  // namespace smallptcl::inline scene
