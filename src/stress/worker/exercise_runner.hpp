#pragma once

#include <memory>

#include "stress/worker/round_score.hpp"

namespace smallptcl {

struct DeviceContext;

/// Puts a device in this process through rounds. Programs and the compute exercise's tracers last
/// from one round to the next; all else that a round makes, it drops.
class Gym {
 public:
  Gym();
  ~Gym();

  /// Throws DriverError or cl::Error, unless the failure has cost the device (see RoundResult).
  RoundResult run(const DeviceContext& device, const Round& round, Pulse& pulse);

 private:
  struct Equipment;
  std::unique_ptr<Equipment> equipment_;
};

}  // namespace smallptcl
