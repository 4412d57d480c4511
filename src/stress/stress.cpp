#include "stress/stress.hpp"

#include <chrono>
#include <deque>
#include <future>

#include "stress/device_stress.hpp"

namespace smallptcl::inline stress {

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

  std::vector<std::future<void>> working;
  working.reserve(devices.size());
  for (DeviceStress& device : devices) {
    working.push_back(std::async(std::launch::async, &DeviceStress::work, &device));
  }
  try {
    for (std::future<void>& work : working) {
      while (work.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready) report();
      work.get();
    }
  } catch (...) {
    run.called_off = true;
    throw;
  }
  return report();
}

}  // namespace smallptcl::inline stress
