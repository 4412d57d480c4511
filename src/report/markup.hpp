// What HTML and XML reports share.
#pragma once

#include <string>
#include <string_view>

namespace smallptcl {

/// Any bytes as text that stays text in HTML and XML, in an element or a quoted attribute.
std::string escape_markup(std::string_view text);

/// A whole page that loads nothing and runs nothing, in the style of templates/report.css.
/// `title` is plain text; `body` is markup.
std::string html_page(std::string_view title, std::string_view body);

/// A URL that holds the PNG file itself.
std::string png_url(std::string_view png);

}  // namespace smallptcl
