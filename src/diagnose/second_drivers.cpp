#include "diagnose/second_drivers.hpp"

#include <algorithm>

#include "reduce/oclgrind.hpp"
#include "util/text.hpp"
#include "worker/device_list.hpp"
#include "worker/registry.hpp"

namespace smallptcl::inline diagnose {
namespace {

/// Those of --icd, then the registered ones.
std::vector<Device> devices_at_hand(const std::vector<std::string>& icds) {
  std::vector<Device> devices = list_devices(icds).devices;
  if (icds.empty()) return devices;
  for (const Device& device : list_devices({}).devices) devices.push_back(device);
  return devices;
}

}  // namespace

std::vector<Device> find_witnesses(const std::string& selector, const Device& faulty,
                                   const std::vector<std::string>& icds) {
  std::vector<Device> devices;
  if (selector.find_first_of("/\\") != std::string::npos || glob_matches("*.so*", selector)) {
    devices = select_devices(list_devices({selector}), "");
  } else {
    try {
      devices = select_devices({devices_at_hand(icds)}, selector);
    } catch (const Error&) {
      throw bad_input("--witness: '{}' matches no device; `smallptcl devices` lists them",
                      selector);
    }
  }
  std::erase_if(devices, [&](const Device& device) {
    return same_build(device, faulty) || (selector.empty() && is_oclgrind(device));
  });
  if (devices.empty()) {
    throw bad_input(
        "the witness must be of a second driver or build; name its library with --witness");
  }
  return devices;
}

std::optional<Device> find_oclgrind(const std::vector<std::string>& icds) {
  std::vector<Device> devices = devices_at_hand(icds);
  for (const std::string& library : other_known_libraries({})) {
    if (library.find("oclgrind") == std::string::npos) continue;
    try {
      for (const Device& device : list_devices({library}).devices) devices.push_back(device);
    } catch (const Error& error) {
      if (error.status() != ExitStatus::bad_input) throw;  // else it is not installed there
    }
  }
  const auto found = std::ranges::find_if(devices, is_oclgrind);
  return found == devices.end() ? std::nullopt : std::optional(*found);
}

}  // namespace smallptcl::inline diagnose
