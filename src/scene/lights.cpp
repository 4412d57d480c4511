#include "scene/lights.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>

#include "scene/framing.hpp"

namespace smallptcl::inline scene {
namespace {

/// A bound on the sine of the half angle that a light fills, seen from any other surface.
double widest_sine(const Sphere& light, std::span<const Sphere> spheres) {
  double gap = std::numeric_limits<double>::infinity();
  for (const Sphere& other : spheres) {
    if (&other == &light) continue;
    // Halved and more, since the kernel's points lie only near their surfaces.
    const double slack = (length(other.centre) + other.radius) * 1e-6;
    gap = std::min(gap, std::abs(length(other.centre - light.centre) - other.radius) / 2 - slack);
  }
  return gap > light.radius ? light.radius / gap : 1;
}

/// The spheres that may hide most of a light: the largest few that no path can cross.
std::vector<std::uint32_t> likely_cutters(std::span<const Sphere> spheres) {
  constexpr std::ptrdiff_t most = 32;
  std::vector<std::uint32_t> cutters;
  for (std::uint32_t i = 0; i < spheres.size(); ++i) {
    if (spheres[i].material.surface != Surface::glass) cutters.push_back(i);
  }
  const std::ptrdiff_t kept = std::min(most, std::ssize(cutters));
  std::ranges::partial_sort(cutters, cutters.begin() + kept, std::greater{},
                            [&](std::uint32_t i) { return std::pair(spheres[i].radius, i); });
  cutters.resize(kept);
  return cutters;
}

/// The smallest cap that any cutter leaves in view, if aiming at it is better than at the cone.
/// The choice decides only the noise: light from beyond the cap is still found by chance.
std::optional<LightCap> visible_cap(const Sphere& light, std::span<const Sphere> spheres,
                                    std::span<const std::uint32_t> cutters) {
  constexpr double widest_opening = 0.78;  // about where the two ways are equally noisy
  constexpr double least_opening = 0x1p-50;
  std::optional<LightCap> best;
  for (const std::uint32_t index : cutters) {
    const Sphere& cutter = spheres[index];
    const Vec3 offset = cutter.centre - light.centre;
    const double distance = length(offset);
    if (distance <= std::abs(cutter.radius - light.radius)) continue;
    // By the law of cosines, in factors that do not cancel twice.
    const double side = encloses_origin(cutter) ? 1 : -1;
    const double foot = distance - side * light.radius;
    const double opening =
        side * (cutter.radius - foot) * (cutter.radius + foot) / (2 * distance * light.radius);
    if (opening > least_opening && opening < (best ? best->opening : widest_opening)) {
      best = {offset * (side / distance), opening, index};
    }
  }
  return best;
}

/// The radius of a ball about place_of() that holds all that is aimed at.
double extent_of(const SampledLight& light, std::span<const Sphere> spheres) {
  return spheres[light.sphere].radius * (light.cap ? std::sqrt(2 * light.cap->opening) : 1);
}

/// How far from the origin a surface that samples lights can be.
double diffuse_reach(std::span<const Sphere> spheres) {
  double reach = 0;
  for (const auto& [centre, radius, material] : spheres) {
    if (material.surface != Surface::diffuse || largest(material.albedo) == 0) continue;
    reach = std::max(reach, length(centre) + radius);
  }
  return reach;
}

/// Shares the table out. The light that each sends towards the camera stands in for what it adds
/// to the picture; half of the table or nearly is shared evenly, in case that guess is poor.
void deal_entries(std::span<SampledLight> lights, std::span<const Sphere> spheres) {
  double total = 0;
  for (const SampledLight& light : lights) total += light_at_origin(light, spheres);
  const std::size_t size =
      lights.size() == 1 ? 1 : std::bit_ceil(std::max<std::size_t>(32, 2 * lights.size()));
  const std::size_t even_share = size / 2 / lights.size();
  const auto by_weight = static_cast<double>(size - even_share * lights.size());
  double so_far = 0;
  std::size_t dealt = 0;
  for (SampledLight& light : lights) {
    so_far += light_at_origin(light, spheres);
    const auto due = static_cast<std::size_t>(so_far / total * by_weight);
    light.entries = static_cast<std::uint32_t>(even_share + due - dealt);
    dealt = due;
  }
}

}  // namespace

std::vector<SampledLight> choose_lights(std::span<const Sphere> spheres, LightSampling setting) {
  if (setting == LightSampling::off) return {};
  const std::vector<std::uint32_t> cutters = likely_cutters(spheres);
  const double reach = diffuse_reach(spheres);
  std::vector<SampledLight> lights;
  bool any_small = false;
  for (std::uint32_t i = 0; i < spheres.size(); ++i) {
    const Sphere& sphere = spheres[i];
    if (largest(sphere.material.emission) == 0) continue;
    // From inside, a light fills the sky, and diffuse rays are the best way to sample it.
    const bool encloses = encloses_origin(sphere);
    if (encloses && sphere.material.surface != Surface::glass) continue;
    const SampledLight light{i, visible_cap(sphere, spheres, cutters)};
    // It is the surfaces that must find a light, and the farthest of them see it smallest.
    const bool small = 4 * extent_of(light, spheres) < length(place_of(light, spheres)) + reach;
    if (small || !(encloses || is_wall(sphere))) lights.push_back(light);
    any_small = any_small || small;
  }
  if (lights.empty() || (setting == LightSampling::automatic && !any_small)) return {};
  deal_entries(lights, spheres);
  return lights;
}

double light_at_origin(const SampledLight& light, std::span<const Sphere> spheres) {
  const double extent = extent_of(light, spheres);
  const double sine = extent / std::max(length(place_of(light, spheres)), extent);
  return largest(spheres[light.sphere].material.emission) * sine * sine;
}

std::uint32_t total_entries(std::span<const SampledLight> lights) {
  std::uint32_t total = 0;
  for (const SampledLight& light : lights) total += light.entries;
  return total;
}

Vec3 place_of(const SampledLight& light, std::span<const Sphere> spheres) {
  const Sphere& sphere = spheres[light.sphere];
  return light.cap ? sphere.centre + light.cap->axis * sphere.radius : sphere.centre;
}

bool lies_within(const SampledLight& light, std::span<const Sphere> spheres, std::uint32_t outer) {
  const double room =
      spheres[outer].radius - length(place_of(light, spheres) - spheres[outer].centre);
  return room > (light.cap && light.cap->cutter == outer ? 0 : extent_of(light, spheres));
}

double choose_quantum(std::span<const Sphere> spheres, std::span<const SampledLight> lights,
                      std::uint32_t depth) {
  // Throughput never exceeds 1. A light that reflects can be met at every bounce, one that does
  // not ends the path, and a light that is sampled can add something at every bounce.
  double brightest = 0;
  double brightest_reflecting = 0;
  for (const Sphere& sphere : spheres) {
    const double brightness = largest(sphere.material.emission);
    brightest = std::max(brightest, brightness);
    if (largest(sphere.material.albedo) > 0) {
      brightest_reflecting = std::max(brightest_reflecting, brightness);
    }
  }
  constexpr std::size_t most_lights_examined = 64;
  const double entries = total_entries(lights);
  double largest_sample = 0;
  for (std::size_t i = 0; i < lights.size(); ++i) {
    const Sphere& sphere = spheres[lights[i].sphere];
    const double sine = i < most_lights_examined ? widest_sine(sphere, spheres) : 1;
    const double share = std::min(2 * sine * sine * entries / lights[i].entries, 1.0);
    largest_sample = std::max(largest_sample, largest(sphere.material.emission) * share);
  }
  const double per_bounce = brightest_reflecting + largest_sample;
  constexpr double rounding_allowance = 1.01;
  int exponent = 0;
  std::frexp((brightest + per_bounce * depth) * rounding_allowance, &exponent);
  return std::ldexp(1.0, std::max(exponent - 40, -1000));
}

}  // namespace smallptcl::inline scene
