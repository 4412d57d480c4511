#include "stress/stress.hpp"

#include <chrono>
#include <deque>
#include <future>

#include "stress/device_stress.hpp"

namespace smallptcl {

std::vector<StressRecord> stress(const std::vector<StressTarget>& targets,
                                 const StressSettings& settings, const StressListener& listener) {
  StressRun run{settings, listener};
  std::deque<Station> stations;
  for (const StressTarget& target : targets) stations.emplace_back(run, target);
  const auto report = [&] {
    std::vector<StressRecord> records;
    records.reserve(stations.size());
    for (const Station& station : stations) records.push_back(station.record());
    listener.on_progress(records);
    return records;
  };

  std::vector<std::future<void>> working;
  working.reserve(stations.size());
  for (Station& station : stations) {
    working.push_back(std::async(std::launch::async, &Station::work, &station));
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

}  // namespace smallptcl
