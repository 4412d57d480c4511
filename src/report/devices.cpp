#include "report/devices.hpp"

#include "util/provenance.hpp"
#include "util/text.hpp"

namespace smallptcl::inline report {

std::string device_title(const Device& device) {
  const DeviceInfo& info = device.info;
  // A machine may have several GPUs that are alike.
  const bool placed = info.kind == DeviceKind::gpu && !info.identity.empty();
  return printable_line(
      fmt::format("{}: {} ({}, driver {}{}){}", device.index, info.name, info.platform,
                  info.driver_version, placed ? ", " + info.identity : "",
                  device.host.empty() || device.host == host_name() ? "" : " on " + device.host));
}

std::string driver_title(const Device& device) {
  const std::string& build = device.driver.build;
  return printable_line(fmt::format("{} {}{}", device.info.platform, device.info.driver_version,
                                    build.empty() ? "" : ", build " + build.substr(0, 8)));
}

std::string library_of(const Device& device) {
  return device.driver.file.empty() ? device.driver.library : device.driver.file;
}

std::string drivers_text(const DeviceList& listing) {
  std::string text;
  for (const DriverFailure& failure : listing.failures) {
    text += fmt::format("FAILED to list its devices: {}\n", printable_line(failure.describe()));
  }
  for (const std::string& problem : listing.problems) {
    text += fmt::format("not tested: {}\n", printable_line(problem));
  }
  return text;
}

}  // namespace smallptcl::inline report
