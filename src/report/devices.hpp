#pragma once

#include <string>

#include "worker/device_list.hpp"

namespace smallptcl::inline report {

/// "0: name (platform, driver version)", safe for a terminal.
std::string device_title(const Device& device);

/// "platform version, build 1a2b3c4d", safe for a terminal.
std::string driver_title(const Device& device);

/// The driver's library, as exactly as it is known.
std::string library_of(const Device& device);

/// A line for each driver that failed or gave no device, safe for a terminal.
std::string drivers_text(const DeviceList& listing);

}  // namespace smallptcl::inline report
