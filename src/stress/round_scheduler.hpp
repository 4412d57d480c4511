#pragma once

#include <memory>
#include <random>

#include "stress/job_pool.hpp"
#include "stress/record.hpp"

namespace smallptcl::inline stress {

/// A round that is ready to run, beside its description.
struct PlannedRound {
  RoundPlan plan;
  Round round;
};

/// Chooses one device's rounds. The mixed load deals the exercises from a shuffled deck, with a
/// compute round before each. The seed decides the order; the device's speed, the jobs' sizes.
class RoundScheduler {
 public:
  /// Throws bad_input for a variant that stress cannot take.
  RoundScheduler(const StressSettings& settings, DeviceInfo device, std::uint64_t memory);

  /// Why the device can run none of the variants.
  const Lack& lacking() const { return lacking_; }

  /// None once everything has been set aside.
  std::optional<PlannedRound> next(double seconds_in);

  /// Learns the device's speed from a compute round.
  void learn(const RoundResult& compute);

  /// Drops the part of a round that the driver turned out not to support.
  void skip(RoundPlan plan);
  /// Drops the variant of a compute round, or the exercise of any other. Says which.
  std::string set_aside(const RoundPlan& plan);

 private:
  PlannedRound compute_round(double seconds);
  PlannedRound driver_round(double seconds);

  const StressSettings& settings_;
  DeviceInfo device_;
  std::uint64_t memory_;
  Lack lacking_;
  std::mt19937 random_;

  std::vector<StressKernel> kernels_;  ///< the first is the compute exercise's
  std::size_t rebuilds_ = 0;           ///< each brings the next kernel into play
  std::vector<Exercise> exercises_, deck_;
  bool computed_last_ = false;

  std::unique_ptr<JobPool> pool_;
  std::vector<KnownJob> replayed_;
  double paths_per_second_ = 0;
  bool full_size_ = false;  ///< the last compute round's jobs
  bool warmed_up_ = false;  ///< enough is known of the speed to size the small jobs
};

}  // namespace smallptcl::inline stress
