#include "report/devices.hpp"

#include "core/text.hpp"
#include "report/json.hpp"

namespace smallptcl {

std::string device_title(const Device& device) {
  return printable_line(fmt::format("{}: {} ({}, driver {})", device.index, device.info.name,
                                    device.info.platform, device.info.driver_version));
}

void print_devices(const Survey& survey, const std::vector<std::string>& advice) {
  const auto detail = [](const std::string& text) { fmt::print("   {}\n", printable_line(text)); };
  for (const Device& device : survey.devices) {
    const DeviceInfo& info = device.info;
    const bool chosen = best_device(survey.devices).index == device.index;
    fmt::print("{}{}\n", device_title(device), chosen ? "  [default]" : "");
    detail(fmt::format("{}, {} compute units, {} MiB, {}", to_string(info.kind), info.compute_units,
                       info.global_memory >> 20, info.version));
    detail(device.driver.library);
    if (!info.unusable.empty()) detail("cannot be used: " + info.unusable);
    if (!info.inexact.empty()) detail("outside the exact contract: " + info.inexact);
  }
  if (survey.devices.empty()) fmt::print("There is no OpenCL device.\n");
  fmt::print("host: the oracle on this processor, without OpenCL\n");
  for (const auto* notes : {&survey.problems, &advice}) {
    for (const std::string& note : *notes) fmt::print("note: {}\n", printable_line(note));
  }
}

void write_devices_json(const std::string& path, const Survey& survey,
                        const std::vector<std::string>& advice) {
  Json report = json_report("devices", 1);
  report["devices"] = Json::array();
  for (const Device& device : survey.devices) {
    Json entry = json_of(device);
    entry["compute_units"] = device.info.compute_units;
    entry["global_memory"] = device.info.global_memory;
    entry["exact"] = device.info.unusable.empty() && device.info.inexact.empty();
    report["devices"].push_back(entry);
  }
  report["problems"] = survey.problems;
  report["unregistered"] = advice;
  write_json(path, report);
}

}  // namespace smallptcl
