#pragma once

#include <string>
#include <vector>

#include "measure/measure.hpp"
#include "worker/device_list.hpp"

namespace smallptcl {

void print_devices(const Survey& survey, const std::vector<std::string>& advice);

/// `measured` holds any of the survey's devices, or none.
void write_devices_json(const std::string& path, const Survey& survey,
                        const std::vector<std::string>& advice,
                        const std::vector<Measurements>& measured);

}  // namespace smallptcl
