#pragma once

#include <string>
#include <vector>

#include "campaign/measure.hpp"
#include "worker/survey.hpp"

namespace smallptcl {

/// "0: name (platform, driver version)", safe for a terminal.
std::string device_title(const Device& device);

void print_devices(const Survey& survey, const std::vector<std::string>& advice);

/// `measured` holds any of the survey's devices, or none.
void write_devices_json(const std::string& path, const Survey& survey,
                        const std::vector<std::string>& advice,
                        const std::vector<Measurements>& measured);

}  // namespace smallptcl
