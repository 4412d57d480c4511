#include "stress/stress.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>
#include <thread>

#include "stress/classify_fault.hpp"
#include "stress/round_scheduler.hpp"
#include "stress/trend_monitor.hpp"
#include "util/interrupt.hpp"
#include "util/parallel.hpp"
#include "util/stopwatch.hpp"

namespace smallptcl::inline stress {
namespace {

constexpr std::size_t most_faults_kept = 20;
/// Seconds that the last round gets to finish in: after an interrupt, and otherwise.
constexpr double short_grace = 0.3, long_grace = 5;

/// What all devices of a run share.
struct StressRun {
  const StressSettings& settings;
  const StressListener& listener;
  Stopwatch clock;
  std::atomic<bool> cancelled = false;  ///< by a fault or an error on any of them
};

/// One device under stress.
class DeviceStress {
 public:
  /// Throws bad_input for settings that do not suit the device.
  DeviceStress(StressRun& run, const StressTarget& target)
      : run_(run),
        worker_(target.device),
        context_{worker_, run.settings.timeouts,
                 [this](const RoundProgress& progress) { on_beat(progress); }},
        scheduler_(run.settings, target.device.info, target.memory),
        trends_(target.device.info.kind),
        record_{.device = target.device,
                .memory_share = target.memory,
                .untested = scheduler_.lacking()} {}

  /// Runs rounds until the run ends or the device can do no more.
  void work() {
    try {
      run_rounds();
    } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): the run is over
    } catch (const HostError& error) {
      const std::lock_guard lock(mutex_);
      record_.cut_off = error.what();
    }
    worker_.stop();
    const std::lock_guard lock(mutex_);
    record_.running = false;
    record_.seconds = run_.clock.seconds();
  }

  /// Any thread may call.
  StressRecord record() const {
    const std::lock_guard lock(mutex_);
    StressRecord copy = record_;
    if (copy.running) copy.seconds = run_.clock.seconds();
    return copy;
  }

 private:
  void run_rounds() {
    do {
      std::optional<PlannedRound> planned = scheduler_.next(run_.clock.seconds());
      if (!planned) return;
      planned->round.seconds = std::min(planned->round.seconds, seconds_left());
      exercise_ = planned->plan.exercise;
      credited_ = {};
      {
        const std::lock_guard lock(mutex_);
        record_.round = to_string(planned->plan);
      }
      Attempt outcome = attempt(context_, planned->round);
      if (!under_load_) under_load_.emplace();
      count(*planned, outcome.result);
      if (!outcome.failure) {
        if (!known_good_) known_good_ = {Exercise::compute, {planned->round.jobs.front()}};
        watch_trends(*planned, outcome.result);
      } else if (is_fault(outcome.failure->verdict)) {
        if (!handle_fault(*planned,
                          {run_.clock.seconds(), std::move(*outcome.failure), planned->plan,
                           outcome.result.wrong_job, !outcome.result.lost_by.empty()}))
          return;
      } else {
        scheduler_.skip(planned->plan);
        const std::lock_guard lock(mutex_);
        if (record_.films == 0) record_.untested = {outcome.failure->detail};
      }
    } while (seconds_left() > 0 && !run_.cancelled && !interrupted());
  }

  double seconds_left() const {
    return run_.settings.seconds - (under_load_ ? under_load_->seconds() : 0);
  }

  void on_beat(const RoundProgress& progress) {
    if (!classifying_) credit(progress.films, progress.paths);
    if (!interrupted() && (classifying_ || !(run_.cancelled || seconds_left() <= 0))) return;
    if (!overtime_) overtime_.emplace();
    if (interrupted() || run_.cancelled) {
      if (overtime_->seconds() < short_grace) return;
      if (progress.stalled_seconds > long_grace) {
        const std::lock_guard lock(mutex_);
        record_.cut_off =
            fmt::format("the driver had made no progress for {:.0f} s when the run was stopped",
                        progress.stalled_seconds);
      }
      throw Abandoned{};
    }
    // A device that stalls in the last round is waited for, lest a hang should end as a pass.
    if (overtime_->seconds() > long_grace && progress.stalled_seconds == 0) throw Abandoned{};
  }

  /// Brings the record up to what the round in hand has found right so far.
  void credit(std::uint64_t films, std::uint64_t paths) {
    if (films < credited_.films || paths < credited_.paths) return;  // a failed round has no result
    const std::lock_guard lock(mutex_);
    record_.films += films - credited_.films;
    record_.exercises.at(static_cast<std::size_t>(exercise_)).films += films - credited_.films;
    record_.paths += paths - credited_.paths;
    credited_ = {films, paths};
  }

  void count(const PlannedRound& planned, const RoundResult& result) {
    credit(result.films, result.paths);
    const std::lock_guard lock(mutex_);
    for (std::size_t job = 0; job < planned.round.jobs.size(); ++job) {
      if (planned.round.jobs[job].fresh && (result.jobs_right >> job & 1) != 0) ++record_.seeds;
    }
    record_.memory_filled = std::max(record_.memory_filled, result.memory_filled);
    ++record_.exercises.at(static_cast<std::size_t>(exercise_)).rounds;
  }

  void watch_trends(const PlannedRound& planned, const RoundResult& result) {
    const double now = run_.clock.seconds();
    const std::uint64_t resident = worker_.resident_bytes();
    const bool paced = planned.plan.exercise == Exercise::compute;
    if (paced) {
      scheduler_.learn(result);
      trends_.add_rate(now, result);
    }
    trends_.add_memory(now, planned.plan, resident);
    for (StressWarning& warning : trends_.warnings(now)) warn(std::move(warning));
    if (planned.plan.exercise == Exercise::memory &&
        result.memory_filled + (1 << 20) < planned.round.memory) {
      warn({now, "memory",
            fmt::format("the driver gave {} MiB of the {} MiB asked for",
                        result.memory_filled >> 20, planned.round.memory >> 20)});
    }
    const std::lock_guard lock(mutex_);
    if (paced) record_.rate.add(now, static_cast<double>(result.paths) / 1e6 / result.seconds);
    record_.memory.add(now, static_cast<double>(resident));
  }

  /// Says whether the device can go on.
  bool handle_fault(const PlannedRound& planned, StressFault fault) {
    if (!run_.settings.keep_going) run_.cancelled = true;
    add_expected_film(fault.result, planned.round.jobs[fault.job]);
    classifying_ = true;
    classify_fault(fault, planned.round, context_, known_good_);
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
                               planned.round.jobs[fault.job].job.source);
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

  /// Each kind is given once.
  void warn(StressWarning warning) {
    const std::lock_guard lock(mutex_);
    if (std::ranges::count(record_.warnings, warning.kind, &StressWarning::kind) > 0) return;
    record_.warnings.push_back(std::move(warning));
  }

  StressRun& run_;
  Worker worker_;
  RoundContext context_;
  RoundScheduler scheduler_;
  TrendMonitor trends_;
  std::optional<Round> known_good_;  ///< the first round that passed
  /// Since the first round ended; a slow first build must not use up the duration.
  std::optional<Stopwatch> under_load_;
  Exercise exercise_ = Exercise::compute;  ///< of the round in hand
  RoundProgress credited_;                 ///< of that round
  bool classifying_ = false;
  std::optional<Stopwatch> overtime_;  ///< since the round in hand was found to be the last

  mutable std::mutex mutex_;
  StressRecord record_;
};

}  // namespace

std::vector<StressRecord> run_stress(const std::vector<StressTarget>& targets,
                                     const StressSettings& settings,
                                     const StressListener& listener) {
  StressRun run{settings, listener};
  std::deque<DeviceStress> devices;
  for (const StressTarget& target : targets) devices.emplace_back(run, target);
  const auto report = [&] {
    std::vector<StressRecord> records;
    records.reserve(devices.size());
    for (const DeviceStress& device : devices) records.push_back(device.record());
    listener.on_progress(records);
    return records;
  };

  std::atomic<std::size_t> running = devices.size();
  const auto work = [&](std::size_t thread) {
    if (thread > 0) {
      devices[thread - 1].work();
      --running;
      return;
    }
    while (running > 0 && !run.cancelled) {
      report();
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  };
  parallel_for(devices.size() + 1, devices.size() + 1, work, &run.cancelled);
  return report();
}

}  // namespace smallptcl::inline stress
