#pragma once

#include <string>
#include <vector>

#include "measure/measure.hpp"
#include "worker/device_list.hpp"

namespace smallptcl::inline measure {

void print_devices(const DeviceList& listing, const std::vector<std::string>& advice);

/// `measured` holds any of the listed devices, or none.
void write_devices_json(const std::string& path, const DeviceList& listing,
                        const std::vector<std::string>& advice,
                        const std::vector<Measurements>& measured);

/// A table of what the device claims beside what it does, safe for a terminal.
std::string measurements_text(const Measurements& found);

}  // namespace smallptcl::inline measure
