#pragma once

#include <set>

#include "stress/record.hpp"

namespace smallptcl::inline stress {

/// Watches one worker's rounds for throttling and for a leak.
class TrendMonitor {
 public:
  explicit TrendMonitor(DeviceKind kind) : on_host_(kind != DeviceKind::gpu) {}

  /// Takes in a compute round. Jobs only grow, which can only raise the rate.
  void add_rate(double seconds, const RoundResult& result);
  /// Takes in the worker's resident memory after any round.
  void add_memory(double seconds, const RoundPlan& plan, std::uint64_t bytes);

  /// What there is to warn of now.
  std::vector<StressWarning> warnings(double seconds) const;

 private:
  bool on_host_;
  Series by_clock_;     ///< Msamples/s, of rounds in which nobody took the device's cores
  Series by_cpu_time_;  ///< Msamples per second of the worker's CPU time

  std::set<std::string> seen_;  ///< kinds of round
  double last_bytes_ = 0;
  double grown_ = 0;  ///< bytes, in rounds that were not the first of their kind
  Series growth_;
};

}  // namespace smallptcl::inline stress
