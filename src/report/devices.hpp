#pragma once

#include <string>
#include <vector>

#include "campaign/measure.hpp"
#include "worker/survey.hpp"

namespace smallptcl {

/// "0: name (platform, driver version)", safe for a terminal.
std::string device_title(const Device& device);

/// The driver's library, as exactly as it is known.
std::string library_of(const Device& device);

/// A line for each driver that failed or gave no device, safe for a terminal.
std::string drivers_text(const Survey& survey);

void print_devices(const Survey& survey, const std::vector<std::string>& advice);

/// `measured` holds any of the survey's devices, or none.
void write_devices_json(const std::string& path, const Survey& survey,
                        const std::vector<std::string>& advice,
                        const std::vector<Measurements>& measured);

}  // namespace smallptcl
