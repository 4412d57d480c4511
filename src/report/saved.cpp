#include "report/saved.hpp"

#include <filesystem>

#include "util/files.hpp"
#include "util/text.hpp"

namespace smallptcl::inline report {

Json SavedReport::origin() const {
  Json origin{{"file", path}};
  for (const char* key : {"program_version", "tracer_version", "date", "command", "environment"}) {
    if (json.contains(key)) origin[key] = json.at(key);
  }
  return origin;
}

bool is_report_file(const std::string& path) {
  if (extension_of(path) == ".json") return true;
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent)) return false;
  return trim(without_byte_order_mark(read_start(path, 64))).starts_with('{');
}

SavedReport read_report(const std::string& path) {
  constexpr std::string_view prefix = "smallptcl-";
  constexpr int deepest = 32;
  SavedReport report{path};
  try {
    const auto shallow = [&](int depth, Json::parse_event_t, Json&) {
      if (depth > deepest) throw bad_input("{} is nested too deeply for a report", path);
      return true;
    };
    report.json = Json::parse(
        plain_lines(read_file(protect_input(path), std::size_t{1} << 30), path), shallow);
  } catch (const Json::exception& error) {
    throw bad_input("{} is not JSON: {}", path, error.what());
  }
  const Json format = report.json.is_object() ? report.json.value("format", Json()) : Json();
  if (!format.is_string() || !format.get<std::string>().starts_with(prefix))
    throw bad_input("{} is no report of smallptcl's", path);
  report.kind = format.get<std::string>().substr(prefix.size());
  if (const Json version = report.json.value("format_version", Json()); version != 1)
    throw bad_input("{} has version {} of its format, and this program reads 1", path,
                    version.dump());
  return report;
}

Device device_from(const Json& json) {
  Device device;
  device.driver = {.library = json.at("library"),
                   .file = json.value("library_file", ""),
                   .build = json.value("build", "")};
  json.at("index").get_to(device.index);
  DeviceInfo& info = device.info;
  json.at("name").get_to(info.name);
  device.host = json.value("host", "an unnamed host");
  info.identity = json.value("identity", "");
  json.at("platform").get_to(info.platform);
  json.at("version").get_to(info.version);
  json.at("driver_version").get_to(info.driver_version);
  info.kind = enum_from<DeviceKind>(json.at("type"), static_cast<std::size_t>(DeviceKind::gpu) + 1);
  return device;
}

Shards shards_from(const Json& json) {
  Shards shards{json.at("count"), json.at("held")};
  if (shards.held.empty() || *shards.held.begin() < 1 || *shards.held.rbegin() > shards.count)
    throw std::invalid_argument("its shards are " + json.dump());
  return shards;
}

DeviceList listing_from(const Json& report) {
  DeviceList listing{.problems = report.value("problems", std::vector<std::string>())};
  for (const Json& device : report.at("devices")) listing.devices.push_back(device_from(device));
  for (const Json& failure : report.value("driver_failures", Json::array())) {
    listing.failures.push_back(
        {failure.at("library"),
         {verdict_from(failure.at("verdict")), failure.at("detail"), failure.at("log")}});
  }
  return listing;
}

}  // namespace smallptcl::inline report
