#include "stress/trend_monitor.hpp"

namespace smallptcl::inline stress {
namespace {

constexpr double gpu_fall = 0.1;
/// A core is that much slower while its other hardware thread is busy, whoever keeps it so.
constexpr double host_fall = 0.4;
/// A worker that gets less of one core spends its time on cold caches and ever shorter launches.
constexpr double least_core_share = 0.2;

}  // namespace

void TrendMonitor::add_rate(double seconds, const RoundResult& result) {
  const double megasamples = static_cast<double>(result.paths) / 1e6;
  if (!on_host_ || result.had_cores) by_clock_.add(seconds, megasamples / result.seconds);
  if (on_host_ && result.cpu_seconds > least_core_share * result.seconds) {
    by_cpu_time_.add(seconds, megasamples / result.cpu_seconds);
  }
}

void TrendMonitor::add_memory(double seconds, const RoundPlan& plan, std::uint64_t bytes) {
  const double change = static_cast<double>(bytes) - last_bytes_;
  last_bytes_ = static_cast<double>(bytes);
  // The first round of a kind loads code and fills caches, and a larger film needs its room.
  std::string kind = fmt::format("{} {}", to_string(plan.exercise), plan.kernel.variant);
  if (plan.exercise == Exercise::compute) kind += fmt::format(" {}", plan.pictures.front().paths());
  if (seen_.insert(kind).second) return;
  grown_ += change;
  growth_.add(seconds, grown_);
}

std::vector<StressWarning> TrendMonitor::warnings(double seconds) const {
  std::vector<StressWarning> found;
  const auto look_for_fall = [&](const Series& rates, std::string_view unit) {
    const auto fall = find_fall(rates.readings(), on_host_ ? host_fall : gpu_fall);
    if (!fall) return;
    found.push_back({seconds, "throttling",
                     fmt::format("the rate fell by {:.0f}%, from {:.4g} to {:.4g} {}",
                                 100 - 100 * fall->to.value / fall->from.value, fall->from.value,
                                 fall->to.value, unit)});
  };
  look_for_fall(by_clock_, "Msamples/s");
  look_for_fall(by_cpu_time_, "Msamples per CPU second");

  if (const auto growth = find_steady_growth(growth_.readings())) {
    const double mebibytes = (growth->to.value - growth->from.value) / (1 << 20);
    found.push_back({seconds, "leak",
                     fmt::format("the worker's memory grew steadily, by {:.0f} MiB in {:.0f} s",
                                 mebibytes, growth->to.seconds - growth->from.seconds)});
  }
  return found;
}

}  // namespace smallptcl::inline stress
