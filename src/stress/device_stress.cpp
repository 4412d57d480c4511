#include "stress/device_stress.hpp"

#include <algorithm>

#include "util/interrupt.hpp"

namespace smallptcl::inline stress {
namespace {

constexpr std::size_t most_faults_kept = 20;
/// Seconds that the last round gets to finish in: after an interrupt, and otherwise.
constexpr double short_grace = 1, long_grace = 5;

}  // namespace

DeviceStress::DeviceStress(StressRun& run, const StressTarget& target)
    : run_(run),
      worker_(target.device),
      context_{worker_, run.settings.timeouts, [this](const RoundNews& news) { on_beat(news); }},
      scheduler_(run.settings, target.device.info, target.memory),
      trends_(target.device.info.kind),
      record_{.device = target.device,
              .memory_share = target.memory,
              .untested = scheduler_.lacking()} {}

StressRecord DeviceStress::record() const {
  const std::lock_guard lock(mutex_);
  StressRecord copy = record_;
  if (copy.running) copy.seconds = run_.clock.seconds();
  return copy;
}

void DeviceStress::work() {
  const auto finish = [&] {
    worker_.stop();
    const std::lock_guard lock(mutex_);
    record_.running = false;
    record_.seconds = run_.clock.seconds();
  };
  try {
    run_rounds();
  } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): the run is over
  } catch (const HostError& error) {
    const std::lock_guard lock(mutex_);
    record_.cut_off = error.what();
  } catch (...) {
    run_.called_off = true;
    finish();
    throw;
  }
  finish();
}

void DeviceStress::run_rounds() {
  do {
    std::optional<PlannedRound> turn = scheduler_.next(run_.clock.seconds());
    if (!turn) return;
    turn->round.seconds = std::min(turn->round.seconds, seconds_left());
    exercise_ = turn->plan.exercise;
    credited_ = {};
    Attempt outcome = attempt(context_, turn->round);
    if (!under_load_) under_load_.emplace();
    count(*turn, outcome.result);
    if (!outcome.failure) {
      if (!sound_) sound_ = {Exercise::compute, {turn->round.jobs.front()}};
      watch_trends(*turn, outcome.result);
    } else if (is_fault(outcome.failure->verdict)) {
      if (!handle_fault(*turn, {run_.clock.seconds(), std::move(*outcome.failure), turn->plan,
                                outcome.result.wrong_job, !outcome.result.lost_by.empty()}))
        return;
    } else {
      scheduler_.skip(turn->plan);
      const std::lock_guard lock(mutex_);
      if (record_.films == 0) record_.untested = {outcome.failure->detail};
    }
  } while (seconds_left() > 0 && !run_.called_off && !interrupted());
}

double DeviceStress::seconds_left() const {
  return run_.settings.seconds - (under_load_ ? under_load_->seconds() : 0);
}

void DeviceStress::on_beat(const RoundNews& news) {
  if (!classifying_) credit(news.films, news.paths);
  if (!interrupted() && (classifying_ || !(run_.called_off || seconds_left() <= 0))) return;
  if (!overtime_) overtime_.emplace();
  if (interrupted() || run_.called_off) {
    if (overtime_->seconds() < short_grace) return;
    if (news.stalled_seconds > long_grace) {
      const std::lock_guard lock(mutex_);
      record_.cut_off =
          fmt::format("the driver had made no progress for {:.0f} s when the run was stopped",
                      news.stalled_seconds);
    }
    throw Abandoned{};
  }
  // A device that stalls in the last round is waited for, lest a hang should end as a pass.
  if (overtime_->seconds() > long_grace && news.stalled_seconds == 0) throw Abandoned{};
}

void DeviceStress::credit(std::uint64_t films, std::uint64_t paths) {
  if (films < credited_.films || paths < credited_.paths) return;  // a failed round has no result
  const std::lock_guard lock(mutex_);
  record_.films += films - credited_.films;
  record_.exercises.at(static_cast<std::size_t>(exercise_)).films += films - credited_.films;
  record_.paths += paths - credited_.paths;
  credited_ = {films, paths};
}

void DeviceStress::count(const PlannedRound& turn, const RoundResult& result) {
  credit(result.films, result.paths);
  const std::lock_guard lock(mutex_);
  for (std::size_t job = 0; job < turn.round.jobs.size(); ++job) {
    if (turn.round.jobs[job].fresh && (result.jobs_right >> job & 1) != 0) ++record_.seeds;
  }
  record_.memory_filled = std::max(record_.memory_filled, result.memory_filled);
  ++record_.exercises.at(static_cast<std::size_t>(exercise_)).rounds;
}

void DeviceStress::watch_trends(const PlannedRound& turn, const RoundResult& result) {
  const double now = run_.clock.seconds();
  const std::uint64_t resident = worker_.resident_bytes();
  const bool paced = turn.plan.exercise == Exercise::compute;
  if (paced) {
    scheduler_.learn(result);
    trends_.add_rate(now, result);
  }
  trends_.add_memory(now, turn.plan, resident);
  for (StressWarning& warning : trends_.warnings(now)) warn(std::move(warning));
  if (turn.plan.exercise == Exercise::memory &&
      result.memory_filled + (1 << 20) < turn.round.memory) {
    warn({now, "memory",
          fmt::format("the driver gave {} MiB of the {} MiB asked for", result.memory_filled >> 20,
                      turn.round.memory >> 20)});
  }
  const std::lock_guard lock(mutex_);
  if (paced) record_.rate.add(now, static_cast<double>(result.paths) / 1e6 / result.seconds);
  record_.memory.add(now, static_cast<double>(resident));
}

bool DeviceStress::handle_fault(const PlannedRound& turn, StressFault fault) {
  if (!run_.settings.keep_going) run_.called_off = true;
  add_expected_film(fault.result, turn.round.jobs[fault.job]);
  classifying_ = true;
  classify_fault(fault, turn.round, context_, sound_);
  classifying_ = false;
  worker_.stop();
  trends_ = TrendMonitor(record_.device.info.kind);
  if (run_.settings.keep_going && fault.reruns > 0 && fault.failed_reruns == fault.reruns) {
    fault.set_aside = scheduler_.set_aside(fault.replay);
  }

  const bool goes_on = !fault.device_gone;
  const bool kept =
      record_.faults.size() < most_faults_kept || !fault.set_aside.empty() || !goes_on;
  if (kept) {
    try {
      run_.listener.on_fault({record_.device, record_.memory_share}, fault,
                             turn.round.jobs[fault.job].job.source);
    } catch (const Error& error) {
      warn({fault.seconds, "evidence", error.what()});
    }
    fault.result.expected = fault.result.actual = {};
  }
  const std::lock_guard lock(mutex_);
  ++record_.fault_count;
  if (kept) record_.faults.push_back(std::move(fault));
  return goes_on;
}

void DeviceStress::warn(StressWarning warning) {
  const std::lock_guard lock(mutex_);
  if (std::ranges::count(record_.warnings, warning.kind, &StressWarning::kind) > 0) return;
  record_.warnings.push_back(std::move(warning));
}

}  // namespace smallptcl::inline stress
