// What all JSON reports share.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "util/environment.hpp"
#include "util/files.hpp"
#include "util/provenance.hpp"
#include "util/version.hpp"
#include "worker/device_list.hpp"

namespace smallptcl::inline report {

using Json = nlohmann::ordered_json;

/// The start of a report: what kind it is, in which version of its format, and how it was made.
inline Json json_report(const std::string& kind, int format_version) {
  return {{"format", "smallptcl-" + kind},
          {"format_version", format_version},
          {"program_version", program_version()},
          {"tracer_version", tracer_version},
          {"date", start_date()},
          {"host", host_name()},
          {"command", command_line()},
          {"environment", driver_variables()}};
}

/// Adds the drivers that failed, and those that gave no device.
inline void add_drivers(Json& report, const DeviceList& listing) {
  report["driver_failures"] = Json::array();
  for (const auto& [library, result] : listing.failures) {
    report["driver_failures"].push_back({{"library", library},
                                         {"verdict", to_string(result.verdict)},
                                         {"detail", result.detail},
                                         {"log", result.log}});
  }
  report["problems"] = listing.problems;
}

inline Json json_of(const Device& device) {
  const DeviceInfo& info = device.info;
  return {{"index", device.index},
          {"name", info.name},
          {"host", device.host.empty() ? host_name() : device.host},
          {"identity", info.identity},
          {"type", to_string(info.kind)},
          {"platform", info.platform},
          {"version", info.version},
          {"driver_version", info.driver_version},
          {"library", device.driver.library},
          {"library_file", device.driver.file},
          {"build", device.driver.build}};
}

/// Bytes of a driver's that are not UTF-8 become U+FFFD.
inline std::string json_text(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// The same for plain text.
inline std::string valid_utf8(const std::string& bytes) {
  return Json::parse(json_text(bytes)).get<std::string>();
}

inline void write_json(const std::string& path, const Json& report) {
  write_file(path, json_text(report));
}

}  // namespace smallptcl::inline report
