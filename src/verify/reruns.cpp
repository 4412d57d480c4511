#include "verify/reruns.hpp"

#include <algorithm>
#include <utility>

#include "probe/worker/requests.hpp"
#include "util/text.hpp"
#include "worker/health.hpp"

namespace smallptcl::inline verify {
namespace {

/// How long failures may wait for their reruns, which hold up all other work.
constexpr double longest_wait = 15;

/// Whether the device may be the worse for it.
bool is_severe(const Result& result) {
  return result.failed() && result.verdict != Verdict::fail &&
         result.verdict != Verdict::build_error;
}

}  // namespace

bool are_plain(const std::string& options) {
  return std::ranges::all_of(split(options, ' '), [](const std::string& option) {
    return option.starts_with("-cl-std=");
  });
}

bool leaves_no_trace(const Device& device, const Result& result) {
  return are_plain(result.options) &&
         (!result.failed() || (!is_severe(result) && device.info.kind == DeviceKind::gpu));
}

bool lacks_resources(const Result& result) {
  return result.verdict == Verdict::api_error &&
         std::ranges::any_of(
             std::array{"clCreateContext", "ALLOCATION_FAILURE", "OUT_OF_HOST_MEMORY"},
             [&](const char* words) { return result.detail.find(words) != std::string::npos; });
}

bool Rerun::harms_others() const {
  return is_severe(first) && reached_device(first) && state->device.info.kind == DeviceKind::gpu;
}

std::shared_lock<std::shared_mutex> RerunQueue::lock_for_first_run() {
  std::unique_lock(turnstile_).unlock();
  return std::shared_lock(alone_);
}

void RerunQueue::add(Rerun rerun) {
  const bool waits = rerun.harms_others();
  std::unique_lock lock(mutex_);
  const auto fresh = rerun.fresh = worker_for(rerun);
  rerun.built = build_meanwhile(rerun);
  reruns_.push_back(std::move(rerun));
  lock.unlock();
  if (waits) fresh.wait();
}

bool RerunQueue::is_urgent(const Rerun& each) const {
  const bool asked = each.fresh.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  return (each.harms_others() && asked && !each.fresh.get()->answered) ||
         each.first.verdict == Verdict::timeout || clock_.seconds() - each.end > longest_wait;
}

void RerunQueue::run(bool now) {
  std::vector<Rerun> reruns;
  {
    const std::lock_guard lock(mutex_);
    if (std::ranges::none_of(reruns_, [&](const Rerun& each) { return now || is_urgent(each); }))
      return;
  }
  {
    const std::lock_guard first_in_line(turnstile_);
    const std::lock_guard alone(alone_);
    {
      const std::lock_guard lock(mutex_);
      reruns.swap(reruns_);
    }
    run_all_again(reruns);
  }
  for (const Rerun& each : reruns) each.done(conclude(each, reruns));
}

/// Starting a driver takes long and disturbs nothing, so the first few need not wait their turn.
decltype(Rerun::fresh) RerunQueue::worker_for(const Rerun& each) const {
  const Device& device = each.state->device;
  const auto shares = [&](const Rerun& one) {
    return one.state == each.state && one.first.failed() && leaves_no_trace(device, one.first);
  };
  const auto other = std::ranges::find_if(reruns_, shares);
  if (shares(each) && other != reruns_.end()) return other->fresh;
  const bool few = reruns_.size() - std::ranges::count_if(reruns_, shares) < jobs_;
  const bool early = each.harms_others() || (each.first.failed() && few);
  return std::async(early ? std::launch::async : std::launch::deferred, [this, &device, early] {
    auto fresh = std::make_unique<FreshWorker>(device);
    if (early && warm_up(fresh->worker, {settings_.timeout})) fresh->answered = clock_.seconds();
    return fresh;
  });
}

/// No neighbour can make a compiler give wrong code, so only the launches need the GPU alone.
std::future<void> RerunQueue::build_meanwhile(const Rerun& each) const {
  const auto* const probe = std::get_if<Probe>(&each.test.what);
  if (jobs_ == 1 || probe == nullptr || each.first.verdict != Verdict::fail ||
      !leaves_no_trace(each.state->device, each.first))
    return {};
  return std::async(std::launch::async, [this, own = *probe, fresh = each.fresh] {
    FreshWorker& ready = *fresh.get();
    const std::lock_guard lock(ready.building);
    if (ready.worker.running()) build_ahead(ready.worker, own, {settings_.timeout, true});
  });
}

void RerunQueue::run_all_again(std::vector<Rerun>& reruns) {
  for (Rerun& each : reruns) {
    if (each.built.valid()) each.built.get();
  }
  for (const Rerun& each : reruns) {
    // The first to fail is the likeliest to have brought the others down.
    std::string& suspect = each.state->suspect;
    if (is_severe(each.first) && !each.fresh.get()->answered && suspect.empty())
      suspect = each.test.name;
  }
  std::ranges::stable_sort(reruns, {}, &Rerun::harms_others);
  for (Rerun& each : reruns) run_again(each, reruns);
  for (const Rerun& each : reruns) {
    Worker& worker = each.fresh.get()->worker;
    if (!each.state->finished) check_health(*each.state, worker, reruns);
    end_in_background(worker);
  }
  endings_.clear();
}

/// A GPU's driver takes nearly as long to end as to start.
void RerunQueue::end_in_background(Worker& worker) {
  endings_.push_back(std::async(
      std::launch::async,
      [ending = std::exchange(worker, Worker(worker.device()))]() mutable { ending.stop(); }));
}

void RerunQueue::run_again(Rerun& each, const std::vector<Rerun>& all) {
  Worker& worker = each.fresh.get()->worker;
  if (lacks_resources(each.first)) end_idle_processes(*each.state, all);
  check_health(*each.state, worker, all);
  // Another case may have reset the device since the process started.
  if (worker.running()) warm_up(worker, {settings_.timeout});
  each.second.skipped = each.harms_others() && each.first.verdict == Verdict::timeout &&
                        each.first.build_seconds > 0 && !settings_.rerun_gpu_hangs;
  const auto attempt = [&] {
    return each.state->run_once([&] { return run_case(each.test, worker, settings_); });
  };
  if (!each.second.skipped) each.second = attempt();
  if (lacks_resources(each.second) && !lacks_resources(each.first)) {
    end_idle_processes(*each.state, all);
    each.second = attempt();
  }
  const Device& device = each.state->device;
  if (!leaves_no_trace(device, each.first) || !leaves_no_trace(device, each.second))
    end_in_background(worker);
  if (is_severe(each.second) && each.reached_device(each.second))
    each.state->suspect = each.test.name;
}

void RerunQueue::end_idle_processes(DeviceState& state, const std::vector<Rerun>& all) {
  endings_.clear();
  for (const Rerun& each : all) each.fresh.get()->worker.stop();
  state.end_slots_processes();
}

/// If the device is under suspicion, it must answer in a new process of that worker's.
void RerunQueue::check_health(DeviceState& state, Worker& worker, const std::vector<Rerun>& all) {
  const std::string suspect = std::exchange(state.suspect, {});
  if (suspect.empty() || !state.obstacle().empty()) return;
  const Deadline deadline{std::max(settings_.timeout, 10.0)};
  std::string cause = why_unhealthy(worker, deadline);
  if (lacks_resources({Verdict::api_error, cause})) {
    end_idle_processes(state, all);
    cause = why_unhealthy(worker, deadline);
  }
  if (!cause.empty())
    state.mark_lost(fmt::format("the device was lost at {} ({})", suspect, cause));
}

/// Whether the cases that ran beside it account for its first result.
bool RerunQueue::is_explained(const Rerun& each, const std::vector<Rerun>& all) const {
  const Result& first = each.first;
  // Even with one job, the process for an earlier failure's rerun may have held the device.
  const auto waited = [&](const Rerun& other) {
    return other.state == each.state && other.first.failed() && other.end < each.end;
  };
  const bool no_context = first.detail.find("clCreateContext") != std::string::npos;
  if (lacks_resources(first)) return jobs_ > 1 || (no_context && std::ranges::any_of(all, waited));
  if (first.skipped) return each.shared;
  // At worst it had an even share of the machine.
  if (each.shared && first.verdict == Verdict::timeout &&
      jobs_ * each.second.seconds > settings_.timeout)
    return true;
  return std::ranges::any_of(all, [&](const Rerun& other) {
    return &other != &each && other.state == each.state && other.harms_others() &&
           !lacks_resources(other.first) && other.begin < each.end &&
           each.begin < other.fresh.get()->answered.value_or(each.end) &&
           (other.second.failed() || other.end < each.end);
  });
}

Result RerunQueue::conclude(const Rerun& each, const std::vector<Rerun>& all) const {
  if (each.second.verdict != each.first.verdict && is_explained(each, all)) {
    Result alone = each.second;
    alone.log += fmt::format("Beside other cases, it gave: {}\n", each.first.detail);
    return alone;
  }
  Result result = each.first;
  if (!each.second.skipped) result.rerun = each.second.verdict;
  if (each.second.failed() && each.second.verdict != result.verdict) {
    result.log += fmt::format("When it was run again: {}\n{}", each.second.detail, each.second.log);
  }
  return result;
}

}  // namespace smallptcl::inline verify
