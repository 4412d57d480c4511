#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "opencl/capabilities.hpp"

namespace cl {
class Device;
}

namespace smallptcl::inline opencl {

/// The devices of the drivers that this process can see.
struct Inventory {
  std::vector<DeviceInfo> devices;
  std::vector<std::string> remarks;  ///< on platforms that are empty
  std::vector<std::string> errors;   ///< that calls gave
  std::string driver_file;           ///< the library itself, with links followed

  auto fields() { return std::tie(devices, remarks, errors, driver_file); }
};

Inventory take_inventory();

/// The device at `index` in take_inventory(). Throws DriverError if it is no longer there.
cl::Device device_at(std::uint32_t index);

DeviceInfo describe(const cl::Device& device);

}  // namespace smallptcl::inline opencl
