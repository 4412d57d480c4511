#pragma once

#include <string>
#include <vector>

#include "measure/measure.hpp"
#include "worker/device_list.hpp"

namespace smallptcl::inline measure {

void print_devices(const DeviceList& listing, const std::vector<std::string>& advice);

/// `measured` holds any of the survey's devices, or none.
void write_devices_json(const std::string& path, const DeviceList& listing,
                        const std::vector<std::string>& advice,
                        const std::vector<Measurements>& measured);

}  // namespace smallptcl::inline measure
