#include "reference/estimate.hpp"

#include <fmt/core.h>

#include <cmath>

#include "reference/reference.hpp"

namespace smallptcl {
namespace {

constexpr std::uint32_t runs = 32;
constexpr std::size_t block_side = 8;
constexpr std::size_t columns = estimate_width / block_side;
constexpr std::size_t pixels = std::size_t{estimate_width} * estimate_height;
constexpr std::size_t readings = 3 * pixels / (block_side * block_side);

/// In standard errors. There are many blocks, and their errors are themselves estimates.
constexpr double block_limit = 5;
constexpr double whole_limit = 4;
/// Of the picture's mean: room for rounding in a block without noise.
constexpr double rounding = 1e-4;

Average average_of(const std::vector<double>& values) {
  Average average;
  for (const double value : values) average.mean += value / runs;
  for (const double value : values) {
    average.variance += std::pow(value - average.mean, 2) / (runs * (runs - 1));
  }
  return average;
}

}  // namespace

Estimate estimate(const Painter& paint, std::uint32_t samples) {
  std::vector<std::vector<double>> blocks(readings, std::vector<double>(runs));
  std::vector<double> whole(runs);
  for (std::uint32_t run = 0; run < runs; ++run) {
    const std::vector<Vec3> picture = paint(run, samples / runs);
    for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
      const std::size_t block =
          pixel / estimate_width / block_side * columns + pixel % estimate_width / block_side;
      for (std::size_t channel = 0; channel < 3; ++channel) {
        blocks[3 * block + channel][run] += picture[pixel][channel] / (block_side * block_side);
        whole[run] += picture[pixel][channel] / (3 * pixels);
      }
    }
  }
  Estimate result{.whole = average_of(whole)};
  for (const std::vector<double>& values : blocks) result.blocks.push_back(average_of(values));
  return result;
}

Estimate reference_estimate(const Scene& scene, std::uint32_t samples) {
  const auto paint = [&](std::uint32_t seed, std::uint32_t count) {
    ReferenceTracer tracer(scene, estimate_width, estimate_height, seed);
    std::vector<Vec3> picture;
    for (std::uint32_t pixel = 0; pixel < pixels; ++pixel) {
      Vec3 sum;
      for (std::uint32_t sample = 0; sample < count; ++sample) {
        sum = sum + tracer.sample(pixel % estimate_width, pixel / estimate_width);
      }
      picture.push_back(sum / count);
    }
    return picture;
  };
  return estimate(paint, samples);
}

std::string disagreement(const Estimate& first, const Estimate& second, double resolution) {
  std::string report;
  const auto compare = [&](const std::string& place, Average one, Average other, double limit) {
    const double allowed =
        limit * std::sqrt(one.variance + other.variance) + rounding * second.whole.mean;
    if (!(std::abs(one.mean - other.mean) <= allowed)) {
      report += fmt::format("{}: {:.5g} against {:.5g}, where {:.2g} is allowed\n", place, one.mean,
                            other.mean, allowed);
    }
    return allowed;
  };
  for (std::size_t index = 0; index < readings; ++index) {
    compare(fmt::format("block {}, channel {}", index / 3, index % 3), first.blocks[index],
            second.blocks[index], block_limit);
  }
  const double resolved =
      compare("the whole", first.whole, second.whole, whole_limit) / second.whole.mean;
  if (!(resolved <= resolution)) report += fmt::format("too noisy: resolves {:.2g}\n", resolved);
  return report;
}

}  // namespace smallptcl
