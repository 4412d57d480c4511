#include "triage/switches.hpp"

#include "triage/data_file.hpp"
#include "util/embedded.hpp"
#include "util/text.hpp"

namespace smallptcl::inline triage {
namespace {

std::vector<DataEntry> entries_for(const DeviceInfo& device, const char* kind) {
  static const toml::table file = toml::parse(embedded_text("data/switches.toml"));
  std::vector<DataEntry> entries;
  for (std::size_t i = 0; file[kind][i]; ++i) {
    if (glob_matches(text_in(file[kind][i]["platform"]), device.platform))
      entries.push_back(file[kind][i]);
  }
  return entries;
}

}  // namespace

std::vector<DriverSwitch> switches_of(const DeviceInfo& device) {
  std::vector<DriverSwitch> switches;
  for (const DataEntry entry : entries_for(device, "switch")) {
    switches.push_back(
        {text_in(entry["environment"]), text_in(entry["options"]), text_in(entry["effect"])});
  }
  return switches;
}

std::optional<DriverDump> dump_of(const DeviceInfo& device) {
  const std::vector<DataEntry> entries = entries_for(device, "dump");
  if (entries.empty()) return std::nullopt;
  const DataEntry entry = entries.front();
  return DriverDump{texts_in(entry["environment"]), text_in(entry["files"]),
                    text_in(entry["printed"])};
}

Device with_variable(Device device, const std::string& setting) {
  if (const std::size_t equals = setting.find('='); equals != std::string::npos)
    device.driver.variables[setting.substr(0, equals)] = setting.substr(equals + 1);
  return device;
}

}  // namespace smallptcl::inline triage
