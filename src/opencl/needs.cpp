#include "opencl/needs.hpp"

#include <algorithm>
#include <array>

#include "util/text.hpp"

namespace smallptcl::inline opencl {
namespace {

struct Capability {
  std::string_view word;
  bool DeviceInfo::* present;
  const char* lack;
};

constexpr auto capabilities = std::to_array<Capability>(
    {{"fp64", &DeviceInfo::doubles, "the device has no double precision"},
     {"fp16", &DeviceInfo::halves, "the device has no half precision that rounds to nearest"},
     {"images", &DeviceInfo::images, "the device has no images"},
     {"rounded-divide", &DeviceInfo::rounded_divide,
      "the device does not claim correctly rounded division"},
     {"out-of-order", &DeviceInfo::out_of_order, "the device has no out-of-order queues"},
     {"linker", &DeviceInfo::linker, "the device has a compiler but no linker"},
     {"svm", &DeviceInfo::svm, "the device has no shared virtual memory"},
     {"full-profile", &DeviceInfo::full_profile,
      "the embedded profile allows more ulps and fewer images, and may lose the sign of a zero"},
     {"inf-nan", &DeviceInfo::inf_nan, "the device does not claim infinities and NaNs"}});

constexpr std::string_view feature_prefix = "__opencl_c_";

/// What follows the prefix; empty if the word lacks it.
std::string after(std::string_view prefix, std::string_view word) {
  return word.starts_with(prefix) ? std::string(word.substr(prefix.size())) : "";
}

bool is_version(std::string_view text) {
  return text.size() == 3 && text[1] == '.' && text[0] != '0' && parse_number<double>(text) >= 1;
}

Lack unless(bool present, std::string reason) { return present ? Lack{} : Lack{std::move(reason)}; }

}  // namespace

bool is_need(std::string_view word) {
  return parse_number<std::uint32_t>(after("constant-memory=", word)) ||
         parse_number<std::uint32_t>(after("sub-group-size=", word)) ||
         is_version(after("opencl=", word)) || is_version(after("opencl-c=", word)) ||
         word == "spir-v" || word.starts_with("cl_") || word.starts_with("cles_") ||
         word.starts_with(feature_prefix) ||
         std::ranges::count(capabilities, word, &Capability::word) > 0;
}

Lack lack_of(const std::string& need, const DeviceInfo& device) {
  if (need == "round-to-nearest") return device.inexact;
  if (need == "spir-v") return unless(!device.spirv_version.empty(), "the device takes no SPIR-V");
  if (const auto bytes = parse_number<std::uint32_t>(after("constant-memory=", need)))
    return lack_of(Limit::constant_memory, *bytes, device);
  if (need.starts_with("-cl-std=CL")) return lack_of_standard(after("-cl-std=CL", need), device);
  if (const std::string least = after("opencl=", need); !least.empty())
    return unless(version_in(device.version) >= least, "the device is older than OpenCL " + least);
  if (const std::string least = after("opencl-c=", need); !least.empty()) {
    return unless(std::ranges::any_of(device.c_versions, [&](auto& each) { return each >= least; }),
                  fmt::format("the device does not offer OpenCL C {} or later", least));
  }
  const auto capability = std::ranges::find(capabilities, need, &Capability::word);
  if (capability != capabilities.end()) {
    if (device.*capability->present) return {};
    return {capability->lack, need == "linker" || (need == "inf-nan" && device.full_profile)};
  }
  if (need.starts_with("sub-group-size=") &&
      std::ranges::count(device.features, "sub-group-size=any") > 0)
    return {};
  const auto& claimed = need.starts_with("cl") ? device.extensions : device.features;
  return unless(std::ranges::count(claimed, need) > 0, "the device lacks " + need);
}

std::string least_c_for(std::string_view need) {
  const std::string least = need.starts_with(feature_prefix) ? "2.0" : after("opencl-c=", need);
  return least >= "2.0" ? least : "";
}

}  // namespace smallptcl::inline opencl
