#include "render/spot_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <utility>

#include "util/stopwatch.hpp"

namespace smallptcl::inline render {
namespace {

constexpr double share_of_time = 0.02;
constexpr std::uint32_t run_length = 8;  // fills the oracle's lanes
constexpr std::uint64_t most_spots = 4096;
/// Evidence gathers over checks until there is this much. More would hide a fault that sets in.
constexpr std::size_t enough_pairs = 4096;

/// What is traced whatever it costs. Some 50 pixels of many samples prove a bias of a few percent.
std::uint64_t compulsory_paths(bool thorough, std::uint64_t samples) {
  return thorough ? std::clamp<std::uint64_t>(128 * samples, 1 << 18, 1 << 24) : 1 << 14;
}

OracleSettings on_one_thread(OracleSettings settings) {
  settings.threads = 1;
  return settings;
}

std::uint32_t runs_in_row(const Region& image) { return (image.width - 1) / run_length + 1; }

/// Steps of this size visit every run once, and any few in a row lie spread over the image.
std::uint64_t golden_stride(std::uint64_t runs) {
  auto stride = static_cast<std::uint64_t>(static_cast<double>(runs) / std::numbers::phi);
  while (std::gcd(stride, runs) != 1) ++stride;
  return stride;
}

}  // namespace

SpotCheck::SpotCheck(const PackedScene& scene, OracleSettings settings, bool exact)
    : oracle_(scene, on_one_thread(settings)),
      exact_(exact),
      image_(scene.whole_image()),
      runs_(std::uint64_t{runs_in_row(image_)} * image_.height),
      stride_(golden_stride(runs_)),
      next_run_(scene.view.seed % runs_),
      spots_(std::min(most_spots, runs_)) {
  choose_spots(nullptr);
}

void SpotCheck::choose_spots(const Film* film) {
  std::uint64_t run = next_run_;
  for (Spot& spot : spots_) {
    const auto x = static_cast<std::uint32_t>(run % runs_in_row(image_) * run_length);
    const auto y = static_cast<std::uint32_t>(run / runs_in_row(image_));
    spot.run = {x, y, std::min(run_length, image_.width - x), 1};
    spot.earlier.resize(spot.run.width);
    if (film != nullptr) {
      std::copy_n(&film->pixels[std::size_t{y} * image_.width + x], spot.run.width,
                  spot.earlier.begin());
    }
    run = (run + stride_) % runs_;
  }
}

std::string SpotCheck::compare(const Spot& spot, const Film& film) {
  const Region& run = spot.run;
  const std::uint32_t samples = film.samples - checked_samples_;
  const Film expected = oracle_.expose({run, checked_samples_, samples}, film.quantum);
  for (std::uint32_t i = 0; i < run.width; ++i) {
    Tally gained = film.pixels[std::size_t{run.y} * image_.width + run.x + i];
    gained -= spot.earlier[i];
    if (!exact_) {
      pairs_.push_back({run.x + i, run.y, samples, expected.pixels[i].sum, gained.sum});
    } else if (gained != expected.pixels[i]) {
      return fmt::format("pixel ({}, {}) differs from the oracle", run.x + i, run.y);
    }
  }
  return {};
}

std::string SpotCheck::check(const Film& film, double device_seconds, double risk) {
  const std::uint64_t samples = film.samples - checked_samples_;
  if (samples == 0) return {};
  // The first pass has one sample, so a fault between samples takes a second thorough check.
  const bool thorough =
      checked_samples_ == 0 || (samples > 1 && !std::exchange(saw_long_pass_, true));
  const std::uint64_t compulsory = compulsory_paths(thorough, samples) / (run_length * samples);
  const double allowance = credit_ + device_seconds * share_of_time;
  const Stopwatch watch;
  std::string wrong;
  for (std::size_t i = 0;
       i < spots_.size() && wrong.empty() && (i < compulsory || watch.seconds() < allowance); ++i) {
    wrong = compare(spots_[i], film);
    next_run_ = (next_run_ + stride_) % runs_;
  }
  if (!exact_) wrong = proven_bias(pairs_, image_, risk);
  if (thorough || pairs_.size() >= enough_pairs) pairs_.clear();
  checked_samples_ = film.samples;
  choose_spots(&film);
  // What was overspent is owed, but a thorough check's debt must not excuse the rest of the render.
  credit_ = thorough ? 0 : std::min(allowance - watch.seconds(), 0.0);
  return wrong;
}

}  // namespace smallptcl::inline render
