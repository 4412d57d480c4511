#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <random>
#include <thread>

#include "stress/plan.hpp"

namespace smallptcl::inline stress {

/// The large jobs of the compute exercise. A device is far quicker than the oracle, so it cycles
/// through those that are confirmed while a thread in the background adds fresh seeds.
class JobPool {
 public:
  /// Starts with one job so small that any device will do.
  JobPool(StressKernel kernel, DeviceInfo device, std::uint32_t seed);

  /// Asks for larger jobs if the device, at this rate, would soon be through with the present ones.
  void fit_to(double paths_per_second);
  /// Whether the jobs are of the size last asked for.
  bool fitted();

  /// Up to `count` different jobs: those not yet taken, then those taken longest ago.
  std::vector<KnownJob> take(std::size_t count);

 private:
  void add(double paths, const std::stop_token& stop);
  void keep_adding(const std::stop_token& stop);

  StressKernel kernel_;
  DeviceInfo device_;
  std::mt19937 random_;

  std::mutex mutex_;
  std::condition_variable_any asked_;
  std::deque<KnownJob> entries_;  ///< all of one size; the next to be taken is first
  double paths_held_ = 0, paths_wanted_;
  std::jthread oracle_;
};

}  // namespace smallptcl::inline stress
