#include "campaign/spot_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/stopwatch.hpp"

namespace smallptcl {
namespace {

constexpr double share_of_time = 0.02;
constexpr std::uint32_t run_length = 8;  // fills the oracle's lanes
constexpr std::size_t most_spots = 1024;
constexpr std::size_t first_spots = 64;  // checked in the first pass whatever they cost

OracleSettings on_one_thread(OracleSettings settings) {
  settings.threads = 1;
  return settings;
}

}  // namespace

SpotCheck::SpotCheck(const PackedScene& scene, OracleSettings settings)
    : oracle_(scene, on_one_thread(settings)), random_(scene.view.seed) {}

void SpotCheck::before(const Film& film) {
  const Region& image = film.region;
  const std::uint32_t runs_in_row = (image.width + run_length - 1) / run_length;
  spots_.resize(std::min(most_spots, film.pixels.size()));
  for (Spot& spot : spots_) {
    const auto x = static_cast<std::uint32_t>(random_() % runs_in_row * run_length);
    const auto y = static_cast<std::uint32_t>(random_() % image.height);
    spot.run = {x, y, std::min(run_length, image.width - x), 1};
    const Tally* first = &film.pixels[std::size_t{y} * image.width + x];
    spot.earlier.assign(first, first + spot.run.width);
  }
}

std::string SpotCheck::after(const Film& film, const Batch& pass, double device_seconds) {
  const double allowance = credit_ + device_seconds * share_of_time;
  const std::size_t compulsory = std::exchange(first_pass_, false) ? first_spots : 0;
  const Stopwatch watch;
  for (std::size_t i = 0; i < spots_.size() && (i < compulsory || watch.seconds() < allowance);
       ++i) {
    const Region& run = spots_[i].run;
    Film expected = oracle_.expose({run, pass.first_sample, pass.samples}, film.quantum);
    expected.add(0, spots_[i].earlier);
    for (std::uint32_t x = 0; x < run.width; ++x) {
      if (expected.pixels[x] != film.pixels[std::size_t{run.y} * film.region.width + run.x + x]) {
        return fmt::format("pixel ({}, {}) differs from the oracle", run.x + x, run.y);
      }
    }
  }
  // What was overspent is owed, but the first pass's debt must not excuse the rest of the render.
  credit_ = compulsory > 0 ? 0 : std::min(allowance - watch.seconds(), 0.0);
  return {};
}

}  // namespace smallptcl
