#pragma once

#include <functional>
#include <vector>

#include "stress/record.hpp"

namespace smallptcl::inline stress {

struct StressTarget {
  Device device;
  std::uint64_t memory = 0;  ///< bytes for the memory exercise
};

/// What --memory asks of each device. With neither, a modest share.
struct MemoryRequest {
  double bytes = 0;
  double share = 0;  ///< of the device's global memory
};

/// Gives each device its bytes. Throws bad_input if a device has fewer, or if those that live in
/// the host's memory would together take more than three quarters of what is free.
std::vector<StressTarget> share_out_memory(const std::vector<Device>& devices,
                                           const MemoryRequest& request, double free_on_host);

struct StressListener {
  /// Hears how things stand, several times a second and at the end, on the calling thread.
  std::function<void(const std::vector<StressRecord>&)> on_progress;
  /// Saves the evidence and fills in the fault's command and folder, on the device's own thread.
  /// An Error that it throws becomes a warning.
  std::function<void(const StressTarget&, StressFault&, const ProgramSource&)> on_fault;
};

/// Keeps all the devices busy at once, each through a worker, until the time is up, a fault stops
/// the run, or interrupted(). Each gets at least one round. No worker is left when it returns.
std::vector<StressRecord> run_stress(const std::vector<StressTarget>& targets,
                                     const StressSettings& settings,
                                     const StressListener& listener);

}  // namespace smallptcl::inline stress
