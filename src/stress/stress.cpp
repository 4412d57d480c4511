#include "stress/stress.hpp"

#include <chrono>
#include <deque>
#include <thread>

#include "stress/device_stress.hpp"
#include "util/parallel.hpp"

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

  std::atomic<std::size_t> running = devices.size();
  const auto work = [&](std::size_t thread) {
    if (thread > 0) {
      devices[thread - 1].work();
      --running;
    }
    for (; thread == 0 && running > 0 && !run.called_off;
         std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
      report();
    }
  };
  parallel_for(devices.size() + 1, devices.size() + 1, work, &run.called_off);
  return report();
}

}  // namespace smallptcl::inline stress
