// What a probe asks of a device.

#include <algorithm>
#include <array>

#include "probe/probe.hpp"
#include "util/text.hpp"

namespace smallptcl::inline probe {
namespace {

struct Capability {
  std::string_view word;
  bool DeviceInfo::* present;
  const char* lack;
};

constexpr std::array<Capability, 7> capabilities{
    {{"fp64", &DeviceInfo::doubles, "the device has no double precision"},
     {"images", &DeviceInfo::images, "the device has no images"},
     {"rounded-divide", &DeviceInfo::rounded_divide,
      "the device does not claim correctly rounded division"},
     {"out-of-order", &DeviceInfo::out_of_order, "the device has no out-of-order queues"},
     {"linker", &DeviceInfo::linker, ""},
     {"full-profile", &DeviceInfo::full_profile,
      "the embedded profile allows more ulps, and may lose the sign of a zero"},
     {"inf-nan", &DeviceInfo::inf_nan, "the device does not claim infinities and NaNs"}}};

constexpr std::string_view constant_prefix = "constant-memory=";
constexpr std::string_view standard_prefix = "-cl-std=CL";

Lack lacking(const std::string& need, const DeviceInfo& device) {
  if (need == "round-to-nearest") return device.inexact;
  if (need == "linker") return lack_of_linker(device);
  if (need.starts_with(constant_prefix)) {
    const auto bytes = parse_number<std::uint32_t>(need.substr(constant_prefix.size()));
    return lack_of(Limit::constant_memory, bytes.value_or(0), device);
  }
  if (need.starts_with(standard_prefix)) {
    return lack_of_standard(need.substr(standard_prefix.size()), device);
  }
  const auto capability = std::ranges::find(capabilities, need, &Capability::word);
  if (capability != capabilities.end()) {
    if (device.*capability->present) return {};
    return {capability->lack, need == "inf-nan" && device.full_profile};
  }
  if (std::ranges::count(device.extensions, need) > 0) return {};
  return {"the device lacks " + need};
}

Lack lack_of_room(const Probe& probe, const DeviceInfo& device) {
  for (const ProbeMemory& memory : probe.memory) {
    const std::uint64_t side = std::max(memory.width, memory.height);
    if (Lack lack = lack_of(Limit::image_side, side, device)) return lack;
    const std::uint64_t bytes = memory.bytes.size() + 2 * memory.guard();
    if (Lack lack = lack_of(Limit::allocation, bytes, device)) return lack;
  }
  for (const ProbeStep& step : probe.steps) {
    std::uint64_t bytes = 0;
    for (const ProbeArgument& argument : step.arguments) {
      bytes += argument.bytes.empty() ? device.pointer_bytes : argument.bytes.size();
    }
    if (Lack lack = lack_of(Limit::argument_bytes, bytes, device)) return lack;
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
  if (word.starts_with(constant_prefix)) {
    return parse_number<std::uint32_t>(word.substr(constant_prefix.size())).has_value();
  }
  return word.starts_with("cl_") || word.starts_with("cles_") ||
         std::ranges::count(capabilities, word, &Capability::word) > 0;
}

void Probe::add_need(const std::string& word) {
  if (std::ranges::count(needs, word) == 0) needs.push_back(word);
}

std::vector<std::string> all_needs(const Probe& probe) {
  Probe all{.needs = probe.needs};
  if (probe.out_of_order) all.add_need("out-of-order");
  if (std::ranges::any_of(probe.memory, &ProbeMemory::is_image)) all.add_need("images");
  for (const ProgramSource& program : probe.programs) {
    for (const std::string& option : split(program.options, ' ')) {
      if (option.starts_with(standard_prefix)) all.add_need(option);
    }
    for (const std::string& unit : program.units) {
      const auto has = [&](const char* word) { return unit.find(word) != std::string::npos; };
      if (has("float")) all.add_need("round-to-nearest");
      if (has("INFINITY") || has("HUGE_VALF")) all.add_need("inf-nan");
    }
    if (program.units.size() > 1) all.add_need("linker");
  }
  return all.needs;
}

Lack lacking_for(const Probe& probe, const DeviceInfo& device) {
  if (device.unusable) return device.unusable;
  for (const std::string& need : all_needs(probe)) {
    if (Lack lack = lacking(need, device)) return lack;
  }
  return lack_of_room(probe, device);
}

}  // namespace smallptcl::inline probe
