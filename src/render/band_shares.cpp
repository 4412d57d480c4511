#include "render/band_shares.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace smallptcl::inline render {

std::vector<BandShare> share_bands(std::span<const Batch> bands, std::span<const double> seconds) {
  // Each share's film must be fetched, which a shorter one would not repay.
  constexpr double least_seconds = 0.05;
  const double even =
      std::accumulate(seconds.begin(), seconds.end(), 0.0) / static_cast<double>(bands.size());
  const bool uneven = std::ranges::any_of(seconds, [&](double own) { return own > 1.25 * even; });
  std::vector<BandShare> shares;
  for (std::size_t band = 0; band < bands.size(); ++band) {
    const auto [region, first, samples] = bands[band];
    double wanted = 1;
    if (uneven) {
      // About two shares for each queue, so that they all end together.
      wanted = std::min({std::ceil(2 * seconds[band] / even - 0.25),
                         seconds[band] * samples / least_seconds, 1.0 * samples});
    }
    const auto count = static_cast<std::uint32_t>(std::max(wanted, 1.0));
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t begin = samples * i / count;
      shares.push_back({{region, first + begin, samples * (i + 1) / count - begin}, band});
    }
  }
  if (uneven) {
    std::ranges::stable_sort(shares, std::greater{}, [&](const BandShare& share) {
      return seconds[share.band] * share.batch.samples;
    });
  }
  return shares;
}

}  // namespace smallptcl::inline render
