// What HTML and XML reports share.
#pragma once

#include <string>
#include <string_view>

#include "report/json.hpp"

namespace smallptcl::inline report {

/// Fills in a Mustache file of templates/. Every value stays text, and an empty one is false.
/// Beyond `values` it has `driver_failures`, `problems`, `libraries` and `provenance`, which the
/// parts head.html and foot.html show.
std::string fill_template(const std::string& name, const DeviceList& listing, Json values);

/// The values with which head.html begins a command's page.
inline Json page_values(const std::string& command, ExitStatus status,
                        const std::string& headline) {
  const char* const style = status == ExitStatus::driver_fault ? "bad" : "warning";
  return {{"title", "smallptcl " + command},
          {"style", status == ExitStatus::good ? "good" : style},
          {"headline", headline}};
}

/// A URL that holds the PNG file itself.
std::string png_url(std::string_view png);

}  // namespace smallptcl::inline report
