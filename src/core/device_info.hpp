#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace smallptcl {

enum class DeviceKind : std::uint8_t { other, cpu, gpu };

/// What a driver claims of a device, as far as choosing and launching kernels depends on it.
struct DeviceInfo {
  std::string name, platform, version, driver_version;
  std::vector<std::string> extensions;
  std::vector<std::string> c_versions;  ///< of OpenCL C, such as "1.2"
  DeviceKind kind = DeviceKind::other;
  std::uint32_t compute_units = 1, clock_mhz = 0, vector_width = 1;
  std::uint64_t global_memory = 0, max_allocation = 0, local_memory = 0, constant_memory = 0;
  bool images = false, doubles = false, rounded_divide = false, out_of_order = false;
  bool linker = false, hardware_fma = false;
  std::string unusable;  ///< why it can run no tracer at all; empty if it can
  std::string inexact;   ///< why it is outside the exact contract; empty if it is inside

  auto fields() {
    return std::tie(name, platform, version, driver_version, extensions, c_versions, kind,
                    compute_units, clock_mhz, vector_width, global_memory, max_allocation,
                    local_memory, constant_memory, images, doubles, rounded_divide, out_of_order,
                    linker, hardware_fma, unusable, inexact);
  }
};

inline const char* to_string(DeviceKind kind) {
  return kind == DeviceKind::gpu ? "GPU" : (kind == DeviceKind::cpu ? "CPU" : "other");
}

}  // namespace smallptcl
