#include "verify/time_changes.hpp"

#include <algorithm>
#include <cmath>

namespace smallptcl::inline verify {
namespace {

constexpr double deviations = 4;
/// A quiet run says little of what a busy machine does to one case, or to all of them.
constexpr double least_factor = 2, least_common_factor = 1.25, least_seconds = 0.5;
constexpr std::size_t least_cases_for_a_trend = 8;

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double log_ratio(const TimeChange& time) { return std::log(time.after / time.before); }

}  // namespace

std::vector<TimeChange> beyond_noise(std::vector<TimeChange> times) {
  std::erase_if(times, [](const TimeChange& each) { return each.before <= 0 || each.after <= 0; });
  if (times.empty()) return {};
  std::vector<double> ratios(times.size());
  std::ranges::transform(times, ratios.begin(), log_ratio);
  const bool many = times.size() >= least_cases_for_a_trend;
  const double common = many ? median(ratios) : 0;
  for (double& ratio : ratios) ratio = std::abs(ratio - common);
  // This makes a standard deviation of a median absolute deviation.
  const double scatter = many ? 1.4826 * median(ratios) : 0;

  TimeChange all{times.front().stage};
  for (const TimeChange& time : times) {
    all.before += time.before;
    all.after += time.after;
  }
  std::erase_if(times, [&](const TimeChange& time) {
    const double ratio = log_ratio(time);
    return std::abs(time.after - time.before) < least_seconds ||
           std::abs(ratio) < std::log(least_factor) ||
           std::abs(ratio - common) < std::max(deviations * scatter, std::log(least_factor));
  });
  std::ranges::stable_sort(times, std::greater{}, log_ratio);
  // The standard error of a median is 1.25 times that of a mean.
  const double error = 1.25 * scatter / std::sqrt(static_cast<double>(ratios.size()));
  if (std::abs(common) > std::max(deviations * error, std::log(least_common_factor)) &&
      (common > 0 ? all.after - all.before : all.before - all.after) >= least_seconds)
    times.insert(times.begin(), all);
  return times;
}

}  // namespace smallptcl::inline verify
