#include "measure/devices_report.hpp"

#include "report/devices.hpp"
#include "util/output.hpp"
#include "util/text.hpp"

namespace smallptcl::inline measure {
namespace {

Json traits_json(const FloatTraits& traits) {
  Json json;
  for (std::size_t i = 0; i < traits.size(); ++i) {
    json[std::string(float_trait_names.at(i))] = traits.at(i) != 0;
  }
  return json;
}

Json claimed_json(const DeviceInfo& info, const Claims& claims) {
  return {{"compute_units", info.compute_units},
          {"clock_mhz", info.clock_mhz},
          {"vector_width", info.vector_width},
          {"fp64", info.doubles},
          {"fp32", traits_json(claims.fp32)},
          {"global_memory", info.global_memory},
          {"largest_buffer", info.max_allocation},
          {"unified_memory", claims.unified},
          {"error_correction", claims.corrects_errors},
          {"cache", claims.cache_bytes},
          {"cache_line", claims.cache_line},
          {"constant_memory", info.constant_memory},
          {"local_memory", info.local_memory},
          {"local_memory_type", claims.dedicated_local ? "real" : "emulated"},
          {"largest_group", claims.largest_group},
          {"sharing_extensions", claims.sharing}};
}

Json measured_json(const Measurements& found) {
  const auto or_null = [](const std::optional<double>& value) {
    return value ? Json(*value) : Json();
  };
  Json json{{"compute_units", or_null(found.units_at_work())},
            {"fp32", found.fp32 ? traits_json(*found.fp32) : Json()},
            {"free_groups", Json::array()}};
  for (const auto& [global, local] : found.free_groups) {
    json["free_groups"].push_back({{"global", global}, {"local", local}});
  }
  for (std::size_t i = 0; i < gauge_names.size(); ++i) {
    json[std::string(gauge_names.at(i))] = or_null(found.figures.at(i));
  }
  return json;
}

}  // namespace

void print_devices(const DeviceList& listing, const std::vector<std::string>& advice) {
  const auto detail = [](const std::string& text) { print_out("   {}\n", printable_line(text)); };
  for (const Device& device : listing.devices) {
    const DeviceInfo& info = device.info;
    const bool chosen = best_device(listing.devices).index == device.index;
    print_out("{}{}\n", device_title(device), chosen ? "  [default]" : "");
    detail(fmt::format("{}, {} compute units, {} MiB, {}", to_string(info.kind), info.compute_units,
                       info.global_memory >> 20, info.version));
    detail(device.driver.library);
    if (info.unusable) detail("cannot be used: " + info.unusable.reason);
    if (info.inexact) detail("outside the exact contract: " + info.inexact.reason);
  }
  if (listing.devices.empty()) print_out("There is no OpenCL device.\n");
  print_out("host: the oracle on this processor, without OpenCL\n");
  for (const DriverFailure& failure : listing.failures) {
    print_out("FAILED: {}\n", printable_line(failure.describe()));
  }
  for (const auto* notes : {&listing.problems, &advice}) {
    for (const std::string& note : *notes) print_out("note: {}\n", printable_line(note));
  }
}

Json devices_values(const DeviceList& listing, const std::vector<std::string>& advice,
                    const std::vector<Measurements>& measured) {
  Json report = json_report("devices", 1);
  report["devices"] = Json::array();
  for (const Device& device : listing.devices) {
    Json entry = json_of(device);
    entry["compute_units"] = device.info.compute_units;
    entry["global_memory"] = device.info.global_memory;
    entry["exact"] = !device.info.unusable && !device.info.inexact;
    report["devices"].push_back(entry);
  }
  for (const Measurements& found : measured) {
    report["devices"][found.device.index].update(
        {{"claimed", found.claims ? claimed_json(found.device.info, *found.claims) : Json()},
         {"measured", measured_json(found)},
         {"problems", found.problems}});
  }
  add_drivers(report, listing);
  report["unregistered"] = advice;
  return report;
}

}  // namespace smallptcl::inline measure
