#include "opencl/inventory.hpp"

#include <algorithm>
#include <array>

#include "opencl/api.hpp"
#include "util/text.hpp"

namespace smallptcl::inline opencl {
namespace {

/// Some drivers pad their strings with spaces or with NULs.
std::string tidy(const std::string& text) {
  return std::string(trim(text.substr(0, text.find('\0'))));
}

std::vector<cl_name_version> named_versions(const cl::Device& device, cl_device_info query) {
  std::vector<cl_name_version> entries;
  device.getInfo(query, &entries);
  return entries;
}

std::vector<std::string> c_versions(const cl::Device& device) {
  std::vector<std::string> versions;
  if (version_in(device.getInfo<CL_DEVICE_VERSION>()) >= "3.0") {
    // From 3.0 on, offering one version no longer implies the earlier ones.
    for (const auto& entry : named_versions(device, CL_DEVICE_OPENCL_C_ALL_VERSIONS)) {
      versions.push_back(fmt::format("{}.{}", entry.version >> 22, entry.version >> 12 & 0x3ff));
    }
    return versions;
  }
  const std::string highest = version_in(device.getInfo<CL_DEVICE_OPENCL_C_VERSION>());
  for (const char* version : {"1.1", "1.2", "2.0"}) {
    if (version <= highest) versions.emplace_back(version);
  }
  return versions;
}

/// The answer to a query that the device may not know; zeros if it does not.
template <class T>
T optional_info(const cl::Device& device, cl_device_info query) {
  T value{};
  return clGetDeviceInfo(device(), query, sizeof value, &value, nullptr) == CL_SUCCESS ? value
                                                                                       : T{};
}

bool has_extension(const DeviceInfo& info, std::string_view name) {
  return std::ranges::count(info.extensions, name) > 0;
}

std::vector<std::string> features_of(const cl::Device& device, const DeviceInfo& info) {
  std::vector<std::string> features;
  if (version_in(info.version) >= "3.0") {
    for (const cl_name_version& entry : named_versions(device, CL_DEVICE_OPENCL_C_FEATURES))
      features.push_back(tidy({entry.name, sizeof entry.name}));
  } else if (std::ranges::count(info.c_versions, "2.0") > 0) {
    std::string names =
        "atomic_order_acq_rel atomic_order_seq_cst atomic_scope_device device_enqueue int64 pipes "
        "generic_address_space program_scope_global_variables work_group_collective_functions";
    if (info.images) names += " images read_write_images";
    if (info.doubles) names += " fp64";
    if (has_extension(info, "cl_khr_subgroups")) names += " subgroups";
    for (const std::string& name : split(names, ' ')) features.push_back("__opencl_c_" + name);
  }
  return features;
}

std::string identity_of(const cl::Device& device, const DeviceInfo& info) {
  if (has_extension(info, "cl_khr_pci_bus_info")) {
    const auto [domain, bus, slot, function] =
        optional_info<std::array<cl_uint, 4>>(device, CL_DEVICE_PCI_BUS_INFO_KHR);
    return fmt::format("PCI {:04x}:{:02x}:{:02x}.{:x}", domain, bus, slot, function);
  }
  if (!has_extension(info, "cl_khr_device_uuid")) return {};
  const auto uuid = optional_info<std::array<cl_uchar, 16>>(device, CL_DEVICE_UUID_KHR);
  return "UUID " + join(uuid, "", [](cl_uchar byte) { return fmt::format("{:02x}", byte); });
}

void describe_newer_parts(const cl::Device& device, DeviceInfo& info) {
  info.features = features_of(device, info);
  if (has_extension(info, "cl_intel_required_subgroup_size")) {
    constexpr cl_device_info sub_group_sizes = 0x4108;
    const auto sizes = optional_info<std::array<std::size_t, 32>>(device, sub_group_sizes);
    // A device that claims the extension and names no sizes rules none out.
    if (sizes[0] == 0) info.features.emplace_back("sub-group-size=any");
    for (const std::size_t size : sizes) {
      if (size > 0) info.features.push_back(fmt::format("sub-group-size={}", size));
    }
  }
  info.identity = identity_of(device, info);
  info.halves = has_extension(info, "cl_khr_fp16") &&
                (optional_info<cl_device_fp_config>(device, CL_DEVICE_HALF_FP_CONFIG) &
                 CL_FP_ROUND_TO_NEAREST) != 0;
  if (version_in(info.version) < "2.0") return;
  info.svm = optional_info<cl_bitfield>(device, CL_DEVICE_SVM_CAPABILITIES) != 0;
  info.variable_bytes = optional_info<std::size_t>(device, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE);
  if (version_in(info.version) < "2.1") return;
  const auto languages = optional_info<std::array<char, 1024>>(device, CL_DEVICE_IL_VERSION);
  for (const std::string& name : split(tidy({languages.data(), languages.size()}), ' ')) {
    if (name.starts_with("SPIR-V_"))
      info.spirv_version = std::max(info.spirv_version, version_in(name));
  }
}

DeviceKind kind_of(cl_device_type type) {
  // A simulator claims to be of every type.
  const bool gpu = (type & CL_DEVICE_TYPE_GPU) != 0;
  const bool cpu = (type & CL_DEVICE_TYPE_CPU) != 0;
  if (gpu == cpu) return DeviceKind::other;
  return gpu ? DeviceKind::gpu : DeviceKind::cpu;
}

Lack why_unusable(const cl::Device& device, const DeviceInfo& info) {
  if (version_in(info.version) < "1.2") return {"the device is older than OpenCL 1.2"};
  if (!device.getInfo<CL_DEVICE_AVAILABLE>()) return {"the device is not available"};
  if ((device.getInfo<CL_DEVICE_TYPE>() & ~CL_DEVICE_TYPE_DEFAULT) == CL_DEVICE_TYPE_CUSTOM) {
    return {"the device is a custom one, which runs no OpenCL C"};
  }
  if (!device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>()) {
    return {fmt::format("the device has the {} profile and no compiler",
                        info.full_profile ? "full" : "embedded"),
            info.full_profile};
  }
  if (!device.getInfo<CL_DEVICE_ENDIAN_LITTLE>()) return {"the device is big-endian"};
  if (!info.full_profile && !has_extension(info, "cles_khr_int64")) {
    return {"the device has no 64-bit integers"};
  }
  return {};
}

/// Calls `visit` for each device that answers, in the same order every time.
template <class Visit>
Inventory visit_devices(Visit visit) {
  Inventory found;
  std::vector<cl::Platform> platforms;
  try {
    cl::Platform::get(&platforms);
  } catch (const cl::Error& error) {
    if (error.err() != CL_PLATFORM_NOT_FOUND_KHR)
      found.errors.emplace_back(api_error(error).what());
  }
  for (const cl::Platform& platform : platforms) {
    std::string name = "a platform";
    try {
      name = "platform " + tidy(platform.getInfo<CL_PLATFORM_NAME>());
      std::vector<cl::Device> devices;
      platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
      if (devices.empty()) found.remarks.push_back(name + " has no device");
      for (const cl::Device& device : devices) {
        found.devices.push_back(describe(device));
        visit(device);
      }
    } catch (const cl::Error& error) {
      found.errors.push_back(fmt::format("{}: {}", name, api_error(error).what()));
    }
  }
  return found;
}

}  // namespace

DeviceInfo describe(const cl::Device& device) {
  DeviceInfo info;
  info.name = tidy(device.getInfo<CL_DEVICE_NAME>());
  info.platform =
      tidy(cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>());
  info.version = tidy(device.getInfo<CL_DEVICE_VERSION>());
  info.driver_version = tidy(device.getInfo<CL_DRIVER_VERSION>());
  info.extensions = split(tidy(device.getInfo<CL_DEVICE_EXTENSIONS>()), ' ');
  info.kind = kind_of(device.getInfo<CL_DEVICE_TYPE>());
  info.compute_units = std::max(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(), 1U);
  info.clock_mhz = device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>();
  info.global_memory = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
  info.max_allocation = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
  info.local_memory = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
  info.constant_memory = device.getInfo<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>();
  info.full_profile = tidy(device.getInfo<CL_DEVICE_PROFILE>()) != "EMBEDDED_PROFILE";
  info.unusable = why_unusable(device, info);
  if (info.unusable) return info;  // an older device may not know the queries below

  const cl_device_fp_config floats = device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>();
  if ((floats & CL_FP_ROUND_TO_NEAREST) == 0) {
    info.inexact = {"the device does not round to nearest", info.full_profile};
  }
  info.inf_nan = (floats & CL_FP_INF_NAN) != 0;
  info.argument_bytes = device.getInfo<CL_DEVICE_MAX_PARAMETER_SIZE>();
  info.pointer_bytes = device.getInfo<CL_DEVICE_ADDRESS_BITS>() / 8;
  info.c_versions = c_versions(device);
  info.vector_width = device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>();
  info.images = device.getInfo<CL_DEVICE_IMAGE_SUPPORT>() != 0;
  if (info.images) {
    info.image_side = std::min(device.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>(),
                               device.getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>());
  }
  info.doubles = has_extension(info, "cl_khr_fp64");
  info.rounded_divide = (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
  info.out_of_order =
      (device.getInfo<CL_DEVICE_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
  info.hardware_fma = (floats & CL_FP_FMA) != 0;
  info.linker = device.getInfo<CL_DEVICE_LINKER_AVAILABLE>() != 0;
  describe_newer_parts(device, info);
  return info;
}

Inventory take_inventory() {
  std::string file;
  Inventory inventory =
      visit_devices([&](const cl::Device& device) { file = driver_file(device()); });
  inventory.driver_file = file;
  return inventory;
}

cl::Device device_at(std::uint32_t index) {
  std::vector<cl::Device> devices;
  const Inventory found =
      visit_devices([&](const cl::Device& device) { devices.push_back(device); });
  if (index >= devices.size()) {
    throw DriverError(Verdict::api_error, "the driver no longer lists the device",
                      join(found.errors, "\n"));
  }
  return devices[index];
}

}  // namespace smallptcl::inline opencl
