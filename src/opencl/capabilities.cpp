#include "opencl/capabilities.hpp"

#include <algorithm>
#include <array>

namespace smallptcl::inline opencl {

Lack lack_of(Limit limit, std::uint64_t wanted, const DeviceInfo& device) {
  struct Rule {
    std::uint64_t DeviceInfo::* claimed;
    std::uint64_t least_if_full, least_if_embedded;
    const char* unit;
  };
  static constexpr std::array<Rule, 5> rules{
      {{&DeviceInfo::max_allocation, 32 << 20, 1 << 20, "bytes in a buffer"},
       {&DeviceInfo::local_memory, 32 << 10, 1 << 10, "bytes of local memory"},
       {&DeviceInfo::constant_memory, 64 << 10, 1 << 10, "bytes of constant memory"},
       {&DeviceInfo::argument_bytes, 1024, 256, "bytes of a kernel's arguments"},
       {&DeviceInfo::image_side, 8192, 2048, "pixels along an image's side"}}};
  const Rule& rule = rules.at(static_cast<std::size_t>(limit));
  if (wanted <= device.*rule.claimed) return {};
  return {fmt::format("this takes {} {}, and the device offers {}", wanted, rule.unit,
                      device.*rule.claimed),
          wanted <= (device.full_profile ? rule.least_if_full : rule.least_if_embedded)};
}

std::string version_in(const std::string& text) {
  return text.substr(std::min(text.find_first_of("0123456789"), text.size()), 3);
}

Lack lack_of_standard(std::string_view version, const DeviceInfo& device) {
  if (std::ranges::count(device.c_versions, version) > 0) return {};
  const std::string own = version_in(device.version);
  const bool of_its_time = !version.empty() && own.starts_with(version[0]) && version <= own;
  return {fmt::format("the device does not offer OpenCL C {}", version),
          version == "1.1" || version == "1.2" || (of_its_time && version >= "2.0")};
}

}  // namespace smallptcl::inline opencl
