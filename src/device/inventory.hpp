#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "core/device_info.hpp"

namespace cl {
class Device;
}

namespace smallptcl {

/// The devices of the drivers that this process can see.
struct Inventory {
  std::vector<DeviceInfo> devices;
  std::vector<std::string> problems;  ///< platforms that are empty or gave errors
  std::string driver_file;            ///< tells whether two names lead to one library

  auto fields() { return std::tie(devices, problems, driver_file); }
};

Inventory take_inventory();

/// The device at `index` in take_inventory(). Throws DriverError if it is no longer there.
cl::Device device_at(std::uint32_t index);

DeviceInfo describe(const cl::Device& device);

}  // namespace smallptcl
