#include "render/render_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <numbers>
#include <numeric>
#include <utility>

#include "image/each_pixel.hpp"
#include "render/engine.hpp"
#include "util/stopwatch.hpp"

namespace smallptcl::inline render {
namespace {

constexpr double share_of_time = 0.02;
constexpr std::uint32_t run_length = 8;  // fills the oracle's lanes
constexpr std::uint64_t most_spots = 4096;
/// Evidence gathers over checks until there is this much. More would hide a fault that sets in.
constexpr std::size_t enough_pairs = 4096;
/// A small image has too few pixels to prove much in one pass, so its first pairs are also judged
/// together, until there are this many.
constexpr std::size_t most_first_pairs = 16384;

/// What is traced whatever it costs. Some 50 pixels of many samples prove a bias of a few percent.
std::uint64_t compulsory_paths(bool thorough, std::uint64_t samples) {
  return thorough ? std::clamp<std::uint64_t>(128 * samples, 1 << 18, 1 << 24) : 1 << 14;
}

/// Every pixel counts its own samples, which shows lost work anywhere in the image.
std::string wrong_count(const Film& film, bool exact, double risk) {
  if (!exact) {
    const auto counts = judge_counts(film, risk);
    return counts && counts->first == Verdict::fail ? counts->second : "";
  }
  std::atomic<bool> miscounted = false;
  for_each_pixel(film.pixels.size(), [&](std::size_t pixel) {
    if (film.pixels[pixel].count != film.samples) miscounted = true;
  });
  if (!miscounted) return {};
  const auto wrong = [&](const Tally& tally) { return tally.count != film.samples; };
  const auto i = std::ranges::find_if(film.pixels, wrong) - film.pixels.begin();
  return fmt::format("pixel ({}, {}) does not hold the samples that were asked for",
                     i % film.region.width, i / film.region.width);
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

RenderCheck::RenderCheck(const PackedScene& scene, const Variant& variant, bool on_device)
    : exact_(variant.exact()),
      image_(scene.whole_image()),
      runs_(std::uint64_t{runs_in_row(image_)} * image_.height),
      stride_(golden_stride(runs_)),
      next_run_(scene.view.seed % runs_),
      spots_(std::min(most_spots, runs_)) {
  if (on_device) oracle_ = std::make_unique<Oracle>(scene, on_one_thread(oracle_for(variant)));
  choose_spots(nullptr);
}

std::string RenderCheck::check(const Film& film, double device_seconds) {
  // The shares 1 / (n (n + 1)) add up to one however long the render lasts. Two tests split each.
  const auto number = static_cast<double>(++checks_);
  const double risk = false_failure_risk / (number * (number + 1)) / 2;
  const std::string wrong = wrong_count(film, exact_, risk);
  return wrong.empty() && oracle_ ? check_spots(film, device_seconds, risk) : wrong;
}

std::string RenderCheck::check_pass(const Film& pass, std::uint32_t first_sample,
                                    double device_seconds) {
  first_sample_ = first_sample;
  checked_samples_ = 0;
  for (Spot& spot : spots_) std::ranges::fill(spot.earlier, Tally{});
  return check(pass, device_seconds);
}

void RenderCheck::choose_spots(const Film* film) {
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

std::string RenderCheck::compare(const Spot& spot, const Film& film, const Film& expected) {
  const Region& run = spot.run;
  const std::uint32_t samples = expected.samples;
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

std::string RenderCheck::judge_pairs(std::size_t added, double risk) {
  if (first_pairs_.size() >= most_first_pairs) return proven_bias(pairs_, image_, risk);
  std::ranges::copy(std::span(pairs_).last(added), std::back_inserter(first_pairs_));
  if (first_pairs_.size() == pairs_.size()) return proven_bias(pairs_, image_, risk);
  const std::string wrong = proven_bias(pairs_, image_, risk / 2);
  return wrong.empty() ? proven_bias(first_pairs_, image_, risk / 2) : wrong;
}

std::string RenderCheck::check_spots(const Film& film, double device_seconds, double risk) {
  const std::uint64_t samples = film.samples - checked_samples_;
  if (samples == 0) return {};
  // The first pass has one sample, so a fault between samples takes a second thorough check.
  const bool thorough = checks_ == 1 || (samples > 1 && !std::exchange(saw_long_pass_, true));
  const std::uint64_t compulsory = compulsory_paths(thorough, samples) / (run_length * samples);
  const double allowance = credit_ + device_seconds * share_of_time;
  const Stopwatch watch;
  const auto expect = [&](std::size_t i) {
    return oracle_->expose(
        {spots_[i].run, first_sample_ + checked_samples_, film.samples - checked_samples_},
        film.quantum);
  };
  // The device waits meanwhile, so what must be traced is shared among the cores.
  std::vector<Film> expected(std::min<std::uint64_t>(compulsory, spots_.size()));
  parallel_for(expected.size(), usable_cores(), [&](std::size_t i) { expected[i] = expect(i); });
  const std::size_t earlier_pairs = pairs_.size();
  std::string wrong;
  for (std::size_t i = 0;
       i < spots_.size() && wrong.empty() && (i < compulsory || watch.seconds() < allowance); ++i) {
    wrong = compare(spots_[i], film, i < compulsory ? std::move(expected[i]) : expect(i));
    next_run_ = (next_run_ + stride_) % runs_;
  }
  if (!exact_) wrong = judge_pairs(pairs_.size() - earlier_pairs, risk);
  if (thorough || pairs_.size() >= enough_pairs) pairs_.clear();
  checked_samples_ = film.samples;
  choose_spots(&film);
  // What was overspent is owed, but a thorough check's debt must not excuse the rest of the render.
  credit_ = thorough ? 0 : std::min(allowance - watch.seconds(), 0.0);
  return wrong;
}

}  // namespace smallptcl::inline render
