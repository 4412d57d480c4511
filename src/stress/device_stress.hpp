#pragma once

#include <atomic>
#include <mutex>

#include "stress/classify_fault.hpp"
#include "stress/stress.hpp"
#include "stress/trend_monitor.hpp"
#include "util/stopwatch.hpp"

namespace smallptcl::inline stress {

/// What all devices of a run share.
struct StressRun {
  const StressSettings& settings;
  const StressListener& listener;
  Stopwatch clock;
  std::atomic<bool> called_off = false;  ///< by a fault or an error on any of them
};

/// One device under stress.
class DeviceStress {
 public:
  /// Throws bad_input for settings that do not suit the device.
  DeviceStress(StressRun& run, const StressTarget& target);

  /// Runs rounds until the run ends or the device can do no more.
  void work();

  /// Any thread may call.
  StressRecord record() const;

 private:
  void run_rounds();
  double seconds_left() const;
  void on_beat(const RoundNews& news);
  /// Brings the record up to what the round in hand has found right so far.
  void credit(std::uint64_t films, std::uint64_t paths);
  void count(const PlannedRound& turn, const RoundResult& result);
  void watch_trends(const PlannedRound& turn, const RoundResult& result);
  /// Says whether the device can go on.
  bool handle_fault(const PlannedRound& turn, StressFault fault);
  /// Each kind is given once.
  void warn(StressWarning warning);

  StressRun& run_;
  Worker worker_;
  RoundContext context_;
  RoundScheduler scheduler_;
  TrendMonitor trends_;
  std::optional<Round> sound_;  ///< the first round that passed
  /// Since the first round ended; a slow first build must not use up the duration.
  std::optional<Stopwatch> under_load_;
  Exercise exercise_ = Exercise::compute;  ///< of the round in hand
  RoundNews credited_;                     ///< of that round
  bool classifying_ = false;
  std::optional<Stopwatch> overtime_;  ///< since the round in hand was found to be the last

  mutable std::mutex mutex_;
  StressRecord record_;
};

}  // namespace smallptcl::inline stress
