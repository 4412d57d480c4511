#include "report/page.hpp"

#include <kainjow/mustache.hpp>

#include "report/devices.hpp"
#include "util/embedded.hpp"
#include "util/text.hpp"

namespace smallptcl::inline report {
namespace {

namespace mustache = kainjow::mustache;

/// Any bytes as text that stays text in HTML and XML, in an element or a quoted attribute.
std::string escaped(const std::string& text) {
  std::string valid = valid_utf8(printable(text));
  // These are UTF-8, but no characters of XML's.
  for (const std::string_view banned : {"\uFFFE", "\uFFFF"}) {
    for (std::size_t at = 0; (at = valid.find(banned, at)) != std::string::npos;)
      valid.replace(at, banned.size(), "\uFFFD");
  }
  return mustache::html_escape(valid);
}

mustache::data data_of(const Json& value) {
  if (value.is_array()) {
    mustache::list list;
    for (const Json& each : value) list.push_back(data_of(each));
    return list;
  }
  if (value.is_object()) {
    mustache::object object;
    for (const auto& [key, each] : value.items()) object.emplace(key, data_of(each));
    return object;
  }
  if (value.is_null() || (value.is_string() && value.get<std::string>().empty())) return false;
  if (value.is_boolean()) return value.get<bool>();
  return value.is_string() ? value.get<std::string>() : value.dump();
}

}  // namespace

std::string fill_template(const std::string& name, const DeviceList& listing, Json values) {
  add_drivers(values, listing);
  for (const Device& device : listing.devices) {
    const std::string& build = device.driver.build;
    values["libraries"].push_back(fmt::format("{}: {}{}", device_title(device), library_of(device),
                                              build.empty() ? "" : ", build " + build));
  }
  for (const auto& [fact, value] : provenance())
    values["provenance"].push_back({{"name", fact}, {"value", value}});

  mustache::data data = data_of(values);
  for (const char* part : {"head.html", "foot.html", "changes.html", "report.css"}) {
    data.set(part, mustache::partial([part] {
               return std::string(embedded_text(fmt::format("templates/{}", part)));
             }));
  }
  mustache::mustache page{std::string(embedded_text("templates/" + name))};
  page.set_custom_escape(escaped);
  std::string text = page.render(data);
  if (!page.is_valid()) throw std::logic_error(name + ": " + page.error_message());
  return text;
}

std::string png_url(std::string_view png) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string url = "data:image/png;base64,";
  for (std::size_t start = 0; start < png.size(); start += 3) {
    const std::string_view group = png.substr(start, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      bits = bits << 8 | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
    }
    for (std::size_t i = 0; i < 4; ++i) {
      url += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
  }
  return url;
}

}  // namespace smallptcl::inline report
