#include "report/page.hpp"

#include <array>
#include <utility>

#include "report/devices.hpp"
#include "report/json.hpp"
#include "util/embedded.hpp"
#include "util/text.hpp"

namespace smallptcl::inline report {

std::string escape_markup(std::string_view text) {
  // The last two are UTF-8, but no characters of XML's.
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 7> entities{
      {{"&", "&amp;"},
       {"<", "&lt;"},
       {">", "&gt;"},
       {"\"", "&quot;"},
       {"'", "&#39;"},
       {"\uFFFE", "\uFFFD"},
       {"\uFFFF", "\uFFFD"}}};
  const std::string valid = valid_utf8(printable(text));
  std::string escaped;
  for (std::string_view rest = valid; !rest.empty();) {
    std::pair<std::string_view, std::string_view> step{rest.substr(0, 1), rest.substr(0, 1)};
    for (const auto& entity : entities) {
      if (rest.starts_with(entity.first)) step = entity;
    }
    escaped += step.second;
    rest.remove_prefix(step.first.size());
  }
  return escaped;
}

std::string html_page(std::string_view title, const DeviceList& listing, std::string_view body) {
  std::string drivers;
  for (const DriverFailure& failure : listing.failures) {
    drivers += fmt::format("<p class=\"bad\">Failed to list its devices: {}</p>\n",
                           escape_markup(failure.describe()));
    if (!failure.log.empty()) drivers += "<pre>" + escape_markup(failure.log) + "</pre>\n";
  }
  for (const std::string& problem : listing.problems) {
    drivers += fmt::format("<p class=\"warning\">Not tested: {}</p>\n", escape_markup(problem));
  }
  std::string footer;
  for (const Device& device : listing.devices) {
    footer += escape_markup(fmt::format("device {}: {}", device_title(device), library_of(device)));
    footer += "<br>\n";
  }
  for (const auto& [name, value] : provenance()) {
    footer += fmt::format("{}: {}<br>\n", name, escape_markup(value));
  }
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>
{1}</style>
<h1>{0}</h1>
{2}{3}
<footer>{4}</footer>
</html>
)",
                     escape_markup(title), embedded_text("templates/report.css"), drivers, body,
                     footer);
}

std::string png_url(std::string_view png) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string url = "data:image/png;base64,";
  for (std::size_t start = 0; start < png.size(); start += 3) {
    const std::string_view group = png.substr(start, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i) {
      bits |= std::uint32_t{static_cast<unsigned char>(group[i])} << (16 - 8 * i);
    }
    for (std::size_t i = 0; i < 4; ++i) {
      url += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
  }
  return url;
}

}  // namespace smallptcl::inline report
