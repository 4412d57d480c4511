#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "util/error.hpp"

namespace smallptcl::inline opencl {

enum class DeviceKind : std::uint8_t { other, cpu, gpu };

/// Why a device cannot do something. It is false if nothing is lacking.
struct Lack {
  std::string reason;
  bool mandatory = false;  ///< the specification requires it of such a device

  explicit operator bool() const { return !reason.empty(); }
  /// Throws DriverError if anything is lacking: `fail` if it is mandatory, and else `unsupported`.
  void refuse() const {
    if (reason.empty()) return;
    if (!mandatory) throw DriverError(Verdict::unsupported, reason);
    throw DriverError(Verdict::fail, reason + ", which the specification does not allow");
  }
  auto fields() { return std::tie(reason, mandatory); }
};

/// What a driver claims of a device, as far as choosing and launching kernels depends on it.
struct DeviceInfo {
  std::string name, platform, version, driver_version;
  std::string identity;  ///< its PCI address or else its UUID, if it tells either
  std::vector<std::string> extensions;
  /// Of OpenCL C, such as "__opencl_c_subgroups". Those of a 2.x device follow from its version.
  std::vector<std::string> features;
  std::string spirv_version;  ///< the highest that it takes, such as "1.4"; empty for none
  std::vector<std::string> c_versions;  ///< of OpenCL C, such as "1.2"
  DeviceKind kind = DeviceKind::other;
  std::uint32_t compute_units = 1, clock_mhz = 0, vector_width = 1;
  std::uint64_t global_memory = 0, max_allocation = 0, local_memory = 0, constant_memory = 0;
  std::uint64_t argument_bytes = 0, image_side = 0, variable_bytes = 0;
  std::uint32_t pointer_bytes = 8;
  bool full_profile = true, inf_nan = true;
  bool images = false, doubles = false, rounded_divide = false, out_of_order = false;
  bool linker = false, hardware_fma = false, svm = false, halves = false;
  Lack unusable;  ///< why it can run no kernel of ours at all
  Lack inexact;   ///< why it is outside the exact contract

  auto fields() {
    return std::tie(name, platform, version, driver_version, identity, extensions, features,
                    spirv_version, c_versions, kind, compute_units, clock_mhz, vector_width,
                    global_memory, max_allocation, local_memory, constant_memory, argument_bytes,
                    image_side, variable_bytes, pointer_bytes, full_profile, inf_nan, images,
                    doubles, rounded_divide, out_of_order, linker, hardware_fma, svm, halves,
                    unusable, inexact);
  }
};

/// The limits that the specification gives a least value for.
enum class Limit { allocation, local_memory, constant_memory, argument_bytes, image_side };

/// What the device lacks if `wanted` is past that limit of its.
Lack lack_of(Limit limit, std::uint64_t wanted, const DeviceInfo& device);

/// What the device lacks if it does not offer that version of OpenCL C, such as "1.2".
Lack lack_of_standard(std::string_view version, const DeviceInfo& device);

/// The "1.2" of "OpenCL C 1.2 PoCL".
std::string version_in(const std::string& text);

inline const char* to_string(DeviceKind kind) {
  return kind == DeviceKind::gpu ? "GPU" : (kind == DeviceKind::cpu ? "CPU" : "other");
}

}  // namespace smallptcl::inline opencl
