#include "render/pass_schedule.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace smallptcl::inline render {

PassSchedule::PassSchedule(SampleSet wanted, std::size_t devices, std::uint32_t pause)
    : left_(std::move(wanted)), devices_(devices), pause_(pause) {}

std::optional<SampleRun> PassSchedule::claim(std::size_t device, std::uint32_t most, double now) {
  Claim& own = devices_[device];
  SampleSet free = left_;
  double all_rates = 0;
  for (const Claim& each : devices_) {
    if (each.run) free = free.without(*each.run);
    all_rates += each.rate;
  }
  own.since = now;
  if (!free.empty()) {
    // So that all end together.
    const double share = own.rate > 0 ? std::ceil(own.rate / all_rates * free.count()) : 1;
    SampleRun run = free.runs().front();
    if (run.first < pause_) run.end = std::min(run.end, pause_);
    run.end = run.first + std::min({run.count(), most, static_cast<std::uint32_t>(share)});
    return own.run = run;
  }
  for (const Claim& other : devices_) {
    if (!other.run || SampleSet(*other.run).shared_with(left_).empty()) continue;
    // One that is overdue has shown itself to be slower than it was.
    const double samples = other.run->count();
    const bool slower = other.rate < own.rate || (now - other.since) * own.rate > 2 * samples;
    if (slower || other.rate == 0) return own.run = other.run;
  }
  return std::nullopt;
}

bool PassSchedule::finish(std::size_t device, double now) {
  Claim& own = devices_[device];
  const SampleRun run = std::exchange(own.run, std::nullopt).value_or(SampleRun{});
  own.rate = run.count() / std::max(now - own.since, 1e-6);
  const bool counts = SampleSet(run).without(left_).empty();
  if (counts) left_ = left_.without(run);
  return counts;
}

void PassSchedule::retire(std::size_t device, const SampleSet& discarded) {
  devices_[device] = {};
  left_.add(discarded);
}

}  // namespace smallptcl::inline render
