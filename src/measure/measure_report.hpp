#pragma once

#include <string>

#include "measure/measure.hpp"

namespace smallptcl::inline measure {

/// A table of what the device claims beside what it does, safe for a terminal.
std::string measurements_text(const Measurements& found);

}  // namespace smallptcl::inline measure
