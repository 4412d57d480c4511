#pragma once

#include <memory>

#include "stress/worker/round_score.hpp"

namespace smallptcl::inline opencl {
struct DeviceContext;
}

namespace smallptcl::inline stress {

/// Puts a device in this process through rounds. Programs and the compute exercise's tracers last
/// from one round to the next; all else that a round makes, it drops.
class ExerciseRunner {
 public:
  ExerciseRunner();
  ~ExerciseRunner();

  /// Throws DriverError or cl::Error, unless the failure has cost the device (see RoundResult).
  RoundResult run(const DeviceContext& device, const Round& round, Heartbeat& heartbeat);

 private:
  struct Kept;
  std::unique_ptr<Kept> kept_;
};

}  // namespace smallptcl::inline stress
