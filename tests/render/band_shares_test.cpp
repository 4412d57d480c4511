#include "render/band_shares.hpp"

#include <array>

#include "support/catch.hpp"

using namespace smallptcl;

namespace {

/// The band, first sample and samples of each share.
using Shares = std::vector<std::array<std::size_t, 3>>;

Shares shares_of(std::uint32_t samples, const std::vector<double>& seconds) {
  std::vector<Batch> bands;
  for (const std::uint32_t y : {0, 10, 20}) bands.push_back({{0, y, 40, 10}, 7, samples});
  Shares found;
  for (const auto& [batch, band] : share_bands(bands, seconds)) {
    CHECK(batch.region == bands.at(band).region);
    found.push_back({band, batch.first_sample, batch.samples});
  }
  return found;
}

}  // namespace

TEST_CASE("bands that are untimed, even or quick are not shared") {
  const Shares whole{{0, 7, 100}, {1, 7, 100}, {2, 7, 100}};
  CHECK(shares_of(100, {}) == whole);
  CHECK(shares_of(100, {1.2, 1, 0.9}) == whole);
  CHECK(shares_of(100, {9e-4, 2e-5, 1e-5}) == whole);
}

TEST_CASE("a slow band is shared by its samples, and goes first") {
  CHECK(
      shares_of(101, {2, 5, 14}) ==
      Shares{
          {2, 82, 26}, {2, 7, 25}, {2, 32, 25}, {2, 57, 25}, {1, 57, 51}, {1, 7, 50}, {0, 7, 101}});
  CHECK(shares_of(2, {1, 2, 20}) == Shares{{2, 7, 1}, {2, 8, 1}, {1, 7, 2}, {0, 7, 2}});
}
