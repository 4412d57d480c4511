#pragma once

#include <string>
#include <vector>

#include "worker/survey.hpp"

namespace smallptcl {

/// "0: name (platform, driver version)", safe for a terminal.
std::string device_title(const Device& device);

void print_devices(const Survey& survey, const std::vector<std::string>& advice);

void write_devices_json(const std::string& path, const Survey& survey,
                        const std::vector<std::string>& advice);

}  // namespace smallptcl
