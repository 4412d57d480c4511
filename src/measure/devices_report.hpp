#pragma once

#include <string>
#include <vector>

#include "measure/measure.hpp"
#include "report/json.hpp"
#include "worker/device_list.hpp"

namespace smallptcl::inline measure {

void print_devices(const DeviceList& listing, const std::vector<std::string>& advice);

/// For JSON. `measured` holds any of the listed devices, or none.
Json devices_values(const DeviceList& listing, const std::vector<std::string>& advice,
                    const std::vector<Measurements>& measured);

/// A table of what the device claims beside what it does, safe for a terminal.
std::string measurements_text(const Measurements& found);

}  // namespace smallptcl::inline measure
