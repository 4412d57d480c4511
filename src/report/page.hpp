// What HTML and XML reports share.
#pragma once

#include <string>
#include <string_view>

#include "worker/device_list.hpp"

namespace smallptcl::inline report {

/// Any bytes as text that stays text in HTML and XML, in an element or a quoted attribute.
std::string escape_markup(std::string_view text);

/// A whole page that loads nothing and runs nothing, in the style of templates/report.css.
/// `title` is plain text; `body` is markup. It also tells of the drivers, and how it was made.
std::string html_page(std::string_view title, const DeviceList& listing, std::string_view body);

/// A URL that holds the PNG file itself.
std::string png_url(std::string_view png);

}  // namespace smallptcl::inline report
