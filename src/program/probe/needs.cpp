// What a probe asks of a device.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "program/probe/probe.hpp"

namespace smallptcl {
namespace {

struct Capability {
  std::string_view word;
  bool DeviceInfo::* present;
  const char* lack;
};

constexpr std::array<Capability, 5> capabilities{
    {{"fp64", &DeviceInfo::doubles, "the device has no double precision"},
     {"images", &DeviceInfo::images, "the device has no images"},
     {"rounded-divide", &DeviceInfo::rounded_divide,
      "the device does not claim correctly rounded division"},
     {"out-of-order", &DeviceInfo::out_of_order, "the device has no out-of-order queues"},
     {"linker", &DeviceInfo::linker, "the device has no linker"}}};

std::string lacking(const std::string& need, const DeviceInfo& device) {
  const auto capability = std::ranges::find(capabilities, need, &Capability::word);
  if (capability != capabilities.end()) return device.*capability->present ? "" : capability->lack;
  return std::ranges::count(device.extensions, need) > 0 ? "" : "the device lacks " + need;
}

std::string lacking(const ProgramSource& program, const DeviceInfo& device) {
  constexpr std::string_view standard = "-cl-std=CL";
  for (const std::string& option : split(program.options, ' ')) {
    if (!option.starts_with(standard)) continue;
    const std::string version = option.substr(standard.size());
    if (std::ranges::count(device.c_versions, version) == 0) {
      return fmt::format("the device does not offer OpenCL C {}", version);
    }
  }
  // The embedded profile and rounding toward zero have other limits than the probes assume.
  for (const std::string& unit : program.units) {
    if (!device.inexact.empty() && unit.find("float") != std::string::npos) {
      return "the device is outside the exact contract: " + device.inexact;
    }
  }
  return {};
}

}  // namespace

std::span<const ImageFormat> image_formats() {
  constexpr std::uint32_t rgba = 0x10b5;
  constexpr std::uint32_t bgra = 0x10b6;
  static constexpr std::array<ImageFormat, 11> formats{{{"rgba32f", rgba, 0x10de, 16},
                                                        {"rgba16f", rgba, 0x10dd, 8},
                                                        {"rgba32ui", rgba, 0x10dc, 16},
                                                        {"rgba16ui", rgba, 0x10db, 8},
                                                        {"rgba8ui", rgba, 0x10da, 4},
                                                        {"rgba32i", rgba, 0x10d9, 16},
                                                        {"rgba16i", rgba, 0x10d8, 8},
                                                        {"rgba8i", rgba, 0x10d7, 4},
                                                        {"rgba16", rgba, 0x10d3, 8},
                                                        {"rgba8", rgba, 0x10d2, 4},
                                                        {"bgra8", bgra, 0x10d2, 4}}};
  return formats;
}

bool is_probe_need(std::string_view word) {
  return word.starts_with("cl_") || std::ranges::count(capabilities, word, &Capability::word) > 0;
}

std::string lacking_for(const Probe& probe, const DeviceInfo& device) {
  if (!device.unusable.empty()) return device.unusable;
  std::vector<std::string> needs = probe.needs;
  if (probe.out_of_order) needs.emplace_back("out-of-order");
  for (const ProbeMemory& memory : probe.memory) {
    if (memory.is_image()) needs.emplace_back("images");
    if (memory.bytes.size() + 2 * probe_guard_bytes > device.max_allocation) {
      return fmt::format("{} is larger than the device can allocate", memory.name);
    }
  }
  for (const ProgramSource& program : probe.programs) {
    if (program.units.size() > 1) needs.emplace_back("linker");
    if (std::string lack = lacking(program, device); !lack.empty()) return lack;
  }
  for (const std::string& need : needs) {
    if (std::string lack = lacking(need, device); !lack.empty()) return lack;
  }
  return {};
}

}  // namespace smallptcl
