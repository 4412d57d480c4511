#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "scene/scene.hpp"

namespace smallptcl::inline scene {

/// The part of a light that lies on the camera's side of an opaque sphere which cuts it.
struct LightCap {
  Vec3 axis;                 ///< from the light's centre to the cap's pole, of unit length
  double opening = 0;        ///< 1 - the cosine of its half angle
  std::uint32_t cutter = 0;  ///< that sphere
};

struct SampledLight {
  std::uint32_t sphere = 0;
  std::optional<LightCap> cap;  ///< none if the whole sphere is aimed at
  std::uint32_t entries = 0;    ///< in the table from which a diffuse hit picks a light
};

/// The lights to sample, if any. Their entries add up to a power of two. Here and below, the
/// spheres are placed about the start of the rays.
std::vector<SampledLight> choose_lights(std::span<const Sphere> spheres, LightSampling setting);

/// A bound on the light that it sends to the start of the rays.
double light_at_origin(const SampledLight& light, std::span<const Sphere> spheres);

/// The size of their table.
std::uint32_t total_entries(std::span<const SampledLight> lights);

/// The pole of the light's cap, or else its centre.
Vec3 place_of(const SampledLight& light, std::span<const Sphere> spheres);

/// Whether all that is aimed at lies inside that sphere.
bool lies_within(const SampledLight& light, std::span<const Sphere> spheres, std::uint32_t outer);

/// The radiance of one unit of a sum: a power of two that keeps every possible path of up to
/// `depth` surfaces under 2^40 units.
double choose_quantum(std::span<const Sphere> spheres, std::span<const SampledLight> lights,
                      std::uint32_t depth);

}  // namespace smallptcl::inline scene
