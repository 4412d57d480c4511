// What a probe asks of a device.

#include <algorithm>
#include <array>

#include "opencl/needs.hpp"
#include "probe/probe.hpp"
#include "util/text.hpp"

namespace smallptcl::inline probe {
namespace {

Lack lack_of_room(const Probe& probe, const DeviceInfo& device) {
  for (const ProbeMemory& memory : probe.memory) {
    const std::uint64_t side = memory.is_image() ? std::ranges::max(memory.pixels) : 0;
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

std::uint32_t ProbeMemory::image_type() const {
  constexpr std::array<std::uint32_t, 3> plain{0x10f4, 0x10f1, 0x10f2};
  constexpr std::array<std::uint32_t, 3> arrays{0, 0x10f5, 0x10f3};
  if (!over.empty()) return 0x10f6;
  return (array ? arrays : plain).at(pixels.size() - 1);
}

void Probe::add_need(const std::string& word) {
  if (std::ranges::count(needs, word) == 0) needs.push_back(word);
  for (ProgramSource& program : programs)
    program.least_c = std::max(program.least_c, least_c_for(word));
}

bool Probe::expects_anything() const {
  return !output.empty() || std::ranges::any_of(memory, [](const ProbeMemory& each) {
    return !each.expected.empty();
  });
}

std::vector<std::string> all_needs(const Probe& probe) {
  Probe all{.needs = probe.needs};
  if (probe.out_of_order) all.add_need("out-of-order");
  if (std::ranges::any_of(probe.memory, &ProbeMemory::is_image)) all.add_need("images");
  if (std::ranges::any_of(probe.memory, &ProbeMemory::svm)) all.add_need("svm");
  // The embedded profile may lack 3D images, writes to arrays, and the filtering of floats.
  for (const ProbeMemory& memory : probe.memory) {
    if (memory.pixels.size() == 3) all.add_need("full-profile");
  }
  for (const ProbeStep& step : probe.steps) {
    for (const ProbeArgument& argument : step.arguments) {
      if (argument.kind == ProbeArgument::Kind::sampler && argument.bytes.back() != 0)
        all.add_need("full-profile");
    }
  }
  for (const ProgramSource& program : probe.programs) {
    if (program.options.find("-cl-std=CL2.0") != std::string::npos &&
        std::ranges::count(probe.needs, "__opencl_c_subgroups") > 0)
      all.add_need("cl_khr_subgroups");
    for (const std::string& option : split(program.options, ' ')) {
      if (option.starts_with("-cl-std=CL")) all.add_need(option);
    }
    for (const std::string& unit : program.units) {
      const auto has = [&](const char* word) { return unit.find(word) != std::string::npos; };
      if (has("float")) all.add_need("round-to-nearest");
      if (has("INFINITY") || has("HUGE_VALF")) all.add_need("inf-nan");
    }
    if (program.units.size() > 1) all.add_need("linker");
    if (program.spirv) all.add_need("spir-v");
  }
  return all.needs;
}

Lack lacking_for(const Probe& probe, const DeviceInfo& device) {
  if (device.unusable) return device.unusable;
  for (const std::string& need : all_needs(probe)) {
    if (Lack lack = lack_of(need, device)) return lack;
  }
  return lack_of_room(probe, device);
}

}  // namespace smallptcl::inline probe
