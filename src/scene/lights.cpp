#include "scene/lights.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "util/limits.hpp"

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

}  // namespace

std::vector<std::uint32_t> light_table(std::span<const Sphere> spheres, std::uint32_t first_ball,
                                       LightSampling setting) {
  struct Light {
    std::uint32_t sphere;
    double weight;
  };
  std::vector<Light> lights;
  double total = 0;
  bool any_small = false;
  for (std::uint32_t i = first_ball; i < spheres.size(); ++i) {
    const Sphere& sphere = spheres[i];
    const double brightness = largest(sphere.material.emission);
    const double distance = length(sphere.centre);
    // From inside, a light fills the sky, and diffuse rays are the best way to sample it.
    if (brightness == 0 || distance < sphere.radius) continue;
    // The light that it sends towards the camera stands in for what it adds to the picture.
    const double sine = sphere.radius / distance;
    lights.push_back({i, brightness * sine * sine});
    total += lights.back().weight;
    any_small = any_small || sine < 0.25;
  }
  const bool wanted =
      setting == LightSampling::on || (setting == LightSampling::automatic && any_small);
  if (!wanted || !(total > 0)) return {};
  if (lights.size() == 1) return {lights.front().sphere};

  // Half of the table or nearly is shared evenly, in case that guess is poor.
  const std::size_t size = std::bit_ceil(std::max<std::size_t>(32, 2 * lights.size()));
  const std::size_t even_share = size / 2 / lights.size();
  const auto by_weight = static_cast<double>(size - even_share * lights.size());
  std::vector<std::uint32_t> table;
  double so_far = 0;
  std::size_t shared = 0;
  for (const Light& light : lights) {
    so_far += light.weight;
    shared += even_share;
    table.resize(shared + static_cast<std::size_t>(so_far / total * by_weight), light.sphere);
  }
  return table;
}

double choose_quantum(std::span<const Sphere> spheres, std::span<const double> inverse_chances) {
  // Throughput never exceeds 1. A light that reflects can be met at every bounce, one that does
  // not ends the path, and a light that is sampled can add something at every bounce.
  constexpr std::size_t most_lights_examined = 64;
  double brightest = 0;
  double brightest_reflecting = 0;
  double largest_sample = 0;
  std::size_t lights = 0;
  for (std::size_t i = 0; i < spheres.size(); ++i) {
    const double brightness = largest(spheres[i].material.emission);
    brightest = std::max(brightest, brightness);
    if (largest(spheres[i].material.albedo) > 0) {
      brightest_reflecting = std::max(brightest_reflecting, brightness);
    }
    if (inverse_chances[i] == 0) continue;
    const double sine = ++lights > most_lights_examined ? 1 : widest_sine(spheres[i], spheres);
    const double share = std::min(2 * sine * sine * inverse_chances[i], 1.0);
    largest_sample = std::max(largest_sample, brightness * share);
  }
  const double per_bounce = brightest_reflecting + largest_sample;
  constexpr double rounding_allowance = 1.01;
  int exponent = 0;
  std::frexp((brightest + per_bounce * max_depth) * rounding_allowance, &exponent);
  return std::ldexp(1.0, std::max(exponent - 40, -1000));
}

}  // namespace smallptcl::inline scene
