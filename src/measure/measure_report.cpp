#include <algorithm>

#include "measure/devices_report.hpp"
#include "report/devices.hpp"
#include "util/text.hpp"

namespace smallptcl::inline measure {
namespace {

std::string size_text(std::uint64_t bytes) {
  auto value = static_cast<double>(bytes);
  std::string_view prefixes = "KMGTPE";
  while ((value /= 1024) >= 1024) prefixes.remove_prefix(1);
  return fmt::format("{:.4g} {}iB", value, prefixes.front());
}

std::string figure(const std::optional<double>& value, std::string_view unit) {
  if (!value) return "-";
  if (*value >= 100) return fmt::format("{:.0f} {}", *value, unit);
  return fmt::format("{:.3g} {}", *value, unit);
}

std::string sides_text(const std::array<std::uint32_t, 2>& sides, bool flat) {
  return flat ? std::to_string(sides[0]) : fmt::format("{}x{}", sides[0], sides[1]);
}

std::string row(std::string_view topic, std::string_view claimed, std::string_view measured = {}) {
  const std::string line = fmt::format("{:<26}{:<32} {}", topic, claimed, measured);
  return fmt::format("   {}\n", printable_line(trim(line)));
}

std::string arithmetic_rows(const Measurements& found, const Claims& claims) {
  const DeviceInfo& info = found.device.info;
  std::string text =
      row("compute units", fmt::format("{} at {} MHz", info.compute_units, info.clock_mhz),
          figure(found.units_at_work(), "times one work-group's rate"));
  text += row("fp32 peak", fmt::format("vectors of {}", info.vector_width),
              figure(found[Gauge::fp32], "GFLOPS"));
  text +=
      row("fp64 peak", info.doubles ? "has fp64" : "no fp64", figure(found[Gauge::fp64], "GFLOPS"));
  for (std::size_t i = 0; i < float_trait_names.size(); ++i) {
    std::string name(float_trait_names.at(i));
    std::ranges::replace(name, '_', ' ');
    const bool claimed = claims.fp32.at(i) != 0;
    std::string_view seen = "-";
    if (found.fp32) seen = found.fp32->at(i) != 0 ? "yes" : (claimed ? "NO" : "no");
    text += row(name, claimed ? "yes" : "no", seen);
  }
  return text;
}

std::string memory_rows(const Measurements& found, const Claims& claims) {
  const DeviceInfo& info = found.device.info;
  const auto speed = [&](Gauge bandwidth, Gauge latency) {
    return figure(found[bandwidth], "GB/s") + ", " + figure(found[latency], "ns");
  };
  const auto ways = [&](Gauge write, Gauge read) {
    return fmt::format("{} to it, {} back", figure(found[write], "GB/s"),
                       figure(found[read], "GB/s"));
  };
  std::string text = row(
      "global memory",
      fmt::format("{}, {}{}", size_text(info.global_memory),
                  claims.unified ? "the host's" : "its own", claims.corrects_errors ? ", ECC" : ""),
      speed(Gauge::global_bandwidth, Gauge::global_latency));
  text += row("largest buffer", size_text(info.max_allocation));
  text +=
      row("global memory's cache",
          claims.cache_bytes == 0
              ? "none"
              : fmt::format("{}, lines of {} B", size_text(claims.cache_bytes), claims.cache_line),
          speed(Gauge::cached_bandwidth, Gauge::cached_latency));
  text += row("constant memory", size_text(info.constant_memory),
              speed(Gauge::constant_bandwidth, Gauge::constant_latency));
  text += row("local memory",
              size_text(info.local_memory) + (claims.dedicated_local ? ", real" : ", emulated"),
              speed(Gauge::local_bandwidth, Gauge::local_latency));
  text += row("pageable transfers", "", ways(Gauge::pageable_write, Gauge::pageable_read));
  return text + row("pinned transfers", "", ways(Gauge::pinned_write, Gauge::pinned_read));
}

}  // namespace

std::string measurements_text(const Measurements& found) {
  std::string text = "\n" + device_title(found.device) + "\n";
  if (found.claims) {
    const Claims& claims = *found.claims;
    text += fmt::format("   {:<26}{:<32} {}\n", "", "claimed", "measured");
    text += arithmetic_rows(found, claims) + memory_rows(found, claims);
    for (const auto& [global, local] : found.free_groups) {
      text += row("free group for " + sides_text(global, global[1] == 1),
                  fmt::format("up to {}", claims.largest_group), sides_text(local, global[1] == 1));
    }
    text +=
        row("GL and Direct3D sharing", claims.sharing.empty() ? "none" : join(claims.sharing, " "));
  }
  for (const std::string& problem : found.problems) {
    text += fmt::format("   not measured: {}\n", printable_line(problem));
  }
  return text;
}

}  // namespace smallptcl::inline measure
