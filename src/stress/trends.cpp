#include "stress/trends.hpp"

#include <algorithm>
#include <array>

namespace smallptcl::inline stress {
namespace {

using Readings = std::span<const Reading>;

double quantile(Readings readings, double share) {
  std::vector<double> values(readings.size());
  std::ranges::transform(readings, values.begin(), &Reading::value);
  const auto rank = static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, values.begin() + rank);
  return *(values.begin() + rank);
}

double span_of(Readings readings) { return readings.back().seconds - readings.front().seconds; }

Reading typical(Readings readings) {
  return {readings[readings.size() / 2].seconds, median_of(readings)};
}

/// Takes a stretch off the end of `readings`; none if too few are left.
Readings take_stretch(Readings& readings, double seconds) {
  for (std::size_t count = 6; count <= readings.size(); ++count) {
    const Readings stretch = readings.last(count);
    if (span_of(stretch) < seconds) continue;
    readings = readings.first(readings.size() - count);
    return stretch;
  }
  return {};
}

constexpr std::size_t growth_stretches = 5;

std::optional<Trend> growth_through(Readings bytes) {
  constexpr double least_step = 4 << 20;
  const std::size_t length = bytes.size() / growth_stretches;
  bytes = bytes.last(length * growth_stretches);
  std::array<Reading, growth_stretches> levels;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const Readings stretch = bytes.subspan(i * length, length);
    // What an allocator holds for a while comes and goes above the floor.
    levels[i] = {typical(stretch).seconds, quantile(stretch, 0.25)};
  }
  const double mean_step = (levels.back().value - levels.front().value) / (growth_stretches - 1);
  for (std::size_t i = 1; i < levels.size(); ++i) {
    if (levels[i].value - levels[i - 1].value < std::max(least_step, mean_step / 3)) return {};
  }
  return Trend{levels.front(), levels.back()};
}

}  // namespace

void Series::add(double seconds, double value) {
  if (!readings_.empty() && in_last_ < per_reading_) {
    const auto count = static_cast<double>(++in_last_);
    readings_.back().seconds += (seconds - readings_.back().seconds) / count;
    readings_.back().value += (value - readings_.back().value) / count;
    return;
  }
  if (readings_.size() == capacity) {
    for (std::size_t i = 0; i < capacity / 2; ++i) {
      const Reading first = readings_[2 * i];
      const Reading second = readings_[2 * i + 1];
      readings_[i] = {(first.seconds + second.seconds) / 2, (first.value + second.value) / 2};
    }
    readings_.resize(capacity / 2);
    per_reading_ *= 2;
  }
  readings_.push_back({seconds, value});
  in_last_ = 1;
}

Readings Series::second_half() const {
  if (readings_.empty()) return {};
  return {std::ranges::lower_bound(readings_, readings_.back().seconds / 2, {}, &Reading::seconds),
          readings_.end()};
}

double median_of(Readings readings) { return quantile(readings, 0.5); }

std::optional<Trend> find_fall(Readings rates, double share) {
  if (rates.empty()) return {};
  const double seconds = std::clamp(span_of(rates) / 4, 3.0, 60.0);
  const Readings latest = take_stretch(rates, seconds);
  if (latest.empty()) return {};
  const double most_now = quantile(latest, 0.75);
  std::optional<Trend> fall;
  for (Readings earlier; !(earlier = take_stretch(rates, seconds)).empty();) {
    if (most_now >= (1 - share) * quantile(earlier, 0.25)) continue;
    if (!fall || median_of(earlier) > fall->from.value) fall = {typical(earlier), typical(latest)};
  }
  return fall;
}

std::optional<Trend> find_steady_growth(Readings bytes) {
  // A leak may begin late, so ever shorter ends of the run are tried.
  for (; bytes.size() >= 4 * growth_stretches && span_of(bytes) >= 4;
       bytes = bytes.last(bytes.size() * 2 / 3)) {
    if (const std::optional<Trend> growth = growth_through(bytes)) return growth;
  }
  return {};
}

}  // namespace smallptcl::inline stress
