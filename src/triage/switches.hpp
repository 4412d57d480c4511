// What data/switches.toml says of a device's driver.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "worker/worker.hpp"

namespace smallptcl::inline triage {

/// One setting that changes how a driver compiles or runs a kernel.
struct DriverSwitch {
  std::string variable;  ///< as NAME=VALUE; empty for a build option
  std::string option;
  std::string effect;  ///< in Markdown; empty if it is not known

  const std::string& setting() const { return variable.empty() ? option : variable; }
};

std::vector<DriverSwitch> switches_of(const DeviceInfo& device);

/// How a driver hands over its intermediate code.
struct DriverDump {
  std::vector<std::string> variables;  ///< FOLDER stands for an empty folder
  std::string files;                   ///< a glob for those to keep from there
  std::string printed;                 ///< a file's name for what it prints
};

std::optional<DriverDump> dump_of(const DeviceInfo& device);

/// The device, with a setting NAME=VALUE for its workers.
Device with_variable(Device device, const std::string& setting);

}  // namespace smallptcl::inline triage
