#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/scene.hpp"

namespace smallptcl::inline scene {

/// The table from which a diffuse hit picks a light: sphere indices, each repeated in proportion
/// to its importance. Its size is a power of two, or zero when no light is to be sampled.
/// Positions are measured from the camera; spheres before `first_ball` are never sampled.
std::vector<std::uint32_t> light_table(std::span<const Sphere> spheres, std::uint32_t first_ball,
                                       LightSampling setting);

/// The radiance of one unit of a sum: a power of two that keeps every possible path under 2^40
/// units. `inverse_chances` holds 1 / each sphere's share of the light table, or 0.
double choose_quantum(std::span<const Sphere> spheres, std::span<const double> inverse_chances);

}  // namespace smallptcl::inline scene
