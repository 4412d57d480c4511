#pragma once

#include "stress/stress.hpp"

namespace smallptcl::inline stress {

/// What --memory asks of each device. With neither, a modest share.
struct MemoryRequest {
  double bytes = 0;
  double share = 0;  ///< of the device's global memory
};

/// Gives each device its bytes. Throws bad_input if a device has fewer, or if those that live in
/// the host's memory would together take more than three quarters of what is free.
std::vector<StressTarget> share_out_memory(const std::vector<Device>& devices,
                                           const MemoryRequest& request, double free_on_host);

}  // namespace smallptcl::inline stress
