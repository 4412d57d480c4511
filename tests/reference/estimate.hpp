// Pictures as estimates with standard errors, so that tracers with different noise can be compared.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace smallptcl {

/// Small, so that a fault of the pixel filter shows too.
inline constexpr std::uint32_t estimate_width = 32;
inline constexpr std::uint32_t estimate_height = 24;

struct Average {
  double mean = 0;
  double variance = 0;  ///< of the mean
};

struct Estimate {
  std::vector<Average> blocks;  ///< red, green and blue of 4x3 blocks, row by row
  Average whole;                ///< over all pixels and channels
};

/// One independent picture for each seed: the pixels' mean radiance, row by row.
using Painter = std::function<std::vector<Vec3>(std::uint32_t seed, std::uint32_t samples)>;

/// Spends `samples` per pixel on 32 pictures, whose spread gives the errors.
Estimate estimate(const Painter& paint, std::uint32_t samples);

Estimate reference_estimate(const Scene& scene, std::uint32_t samples);

/// Where two estimates differ by more than their errors allow; empty if nowhere. Estimates too
/// noisy to show a relative difference of `resolution` in the whole picture's mean fail as well.
std::string disagreement(const Estimate& first, const Estimate& second, double resolution);

}  // namespace smallptcl
