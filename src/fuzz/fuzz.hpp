#pragma once

#include <deque>

#include "fuzz/device_run.hpp"
#include "worker/device_list.hpp"

namespace smallptcl::fuzz {

struct FuzzRun {
  FuzzRun(const FuzzSettings& chosen, DeviceList found);

  const FuzzSettings& settings;
  DeviceList listing;
  const Folder folder;
  std::deque<DeviceRun> devices;
};

/// Runs the findings that are in the folder again, and then new programs until each device's run is
/// over. Meanwhile it calls `tick` on this thread, a few times a second.
void run_fuzz(FuzzRun& run, const std::function<void()>& tick);

/// Writes the programs as probes, for a device with OpenCL C 1.2 and doubles, and runs none.
void write_programs(const FuzzSettings& settings);

}  // namespace smallptcl::fuzz
