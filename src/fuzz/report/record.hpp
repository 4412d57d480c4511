// All that the reports show of a run, as plain data.
#pragma once

#include <map>

#include "fuzz/fuzz.hpp"
#include "report/saved.hpp"

namespace smallptcl::fuzz {

/// The numbers are those of DeviceRun.
struct FuzzedDevice {
  Device device;
  std::uint64_t programs = 0, tracers = 0, steered_away = 0, unsupported = 0, unconfirmed = 0,
                fixed = 0;
  double seconds = 0, worker_seconds = 0, host_seconds = 0;
  std::string incomplete;  ///< why the run cannot vouch for the device, though it has no finding
  std::string last_unconfirmed;
  std::vector<Finding> findings;
};

/// Calls visit(key, member pointer) for each number that adds up over shards.
template <class Visit>
void for_totals(const Visit& visit) {
  visit("programs", &FuzzedDevice::programs);
  visit("tracers", &FuzzedDevice::tracers);
  visit("steered_away", &FuzzedDevice::steered_away);
  visit("unsupported", &FuzzedDevice::unsupported);
  visit("unconfirmed", &FuzzedDevice::unconfirmed);
  visit("fixed", &FuzzedDevice::fixed);
  visit("seconds", &FuzzedDevice::seconds);
  visit("worker_seconds", &FuzzedDevice::worker_seconds);
  visit("host_seconds", &FuzzedDevice::host_seconds);
}

struct FuzzRecord {
  DeviceList listing;
  std::vector<FuzzedDevice> devices;
  std::map<std::uint32_t, Shards> seeds;  ///< one, unless reports were merged
  int generator = 0;                      ///< its version
  bool finished = true;
  std::string folder;  ///< of the findings; empty if that is not known
  std::string gap;     ///< of merged reports: which shards are missing
};

/// Each may be taken while the run goes on.
FuzzedDevice record_of(const DeviceRun& run);
FuzzRecord record_of(const FuzzRun& run, bool finished = true);

/// For JSON, and the reverse, which throws bad_input.
Json fuzz_values(const FuzzRecord& record);
FuzzRecord read_fuzz(const SavedReport& report);

}  // namespace smallptcl::fuzz
