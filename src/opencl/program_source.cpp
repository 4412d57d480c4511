#include "opencl/program_source.hpp"

#include <algorithm>
#include <random>

#include "opencl/spirv.hpp"
#include "util/text.hpp"

namespace smallptcl::inline opencl {

std::string options_for(const ProgramSource& source, const DeviceInfo& device) {
  if (source.least_c.empty() || source.options.find("-cl-std=") != std::string::npos)
    return source.options;
  const bool three = source.least_c <= "3.0" && std::ranges::count(device.c_versions, "3.0") > 0;
  std::string version = "3.0";
  if (!three && !device.c_versions.empty()) version = std::ranges::max(device.c_versions);
  return std::string(trim(source.options + " -cl-std=CL" + version));
}

ProgramSource for_device(ProgramSource source, const DeviceInfo& device) {
  source.options = options_for(source, device);
  if (source.spirv && source.module.empty())
    source.module = to_spirv(source.units.at(0), source.options, device);
  return source;
}

std::string made_unique(const std::string& unit) {
  std::random_device random;
  return fmt::format("{}\n\nvoid smallptcl_{:08x}{:08x}(void) {{}}\n", unit, random(), random());
}

}  // namespace smallptcl::inline opencl
