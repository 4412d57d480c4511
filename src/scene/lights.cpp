#include "scene/lights.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/limits.hpp"

namespace smallptcl {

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

double choose_quantum(std::span<const Sphere> spheres, bool samples_lights) {
  // Throughput never exceeds 1. A light that reflects can be met at every bounce, one that does
  // not ends the path, and a sampled light adds at most its own radiance at every bounce.
  double brightest = 0;
  double brightest_reflecting = 0;
  for (const Sphere& sphere : spheres) {
    const double brightness = largest(sphere.material.emission);
    brightest = std::max(brightest, brightness);
    if (largest(sphere.material.albedo) > 0) {
      brightest_reflecting = std::max(brightest_reflecting, brightness);
    }
  }
  const double per_bounce = brightest_reflecting + (samples_lights ? brightest : 0);
  constexpr double rounding_allowance = 1.01;
  int exponent = 0;
  std::frexp((brightest + per_bounce * max_depth) * rounding_allowance, &exponent);
  return std::ldexp(1.0, std::max(exponent - 40, -1000));
}

}  // namespace smallptcl
