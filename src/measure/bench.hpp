#pragma once

#include <cstdint>
#include <vector>

#include "render/engine.hpp"

namespace smallptcl::inline measure {

struct BenchResult {
  std::uint32_t samples = 0;  ///< per pixel in each run
  std::vector<double> rates;  ///< of the runs, in Msamples/s, slowest first

  double median() const { return rates[rates.size() / 2]; }
  /// From the slowest run to the quickest, as a share of the median.
  double spread() const { return (rates.back() - rates.front()) / median(); }
};

/// Times passes over the whole image, from the request until the sums are in the host's film.
/// Building and warming up are left out. Throws DriverError, also if a pass is wrong: a wrong
/// picture has no speed.
BenchResult bench(Engine& engine, const PackedScene& scene, std::uint32_t runs, double run_seconds);

}  // namespace smallptcl::inline measure
