#include "campaign/known_failures.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace smallptcl {

KnownFailures::KnownFailures(std::string_view text, const std::string& path) {
  if (text.find('\0') != std::string_view::npos) {
    throw bad_input("{}: the file is not UTF-8 text; if it is UTF-16, save it as UTF-8", path);
  }
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::string content = lower_case(trim(line.substr(0, line.find('#'))));
    if (content.empty()) continue;

    std::vector<std::string> fields = split(content, '|');
    for (std::string& field : fields) field = std::string(trim(field));
    if (fields.size() != 3 || std::ranges::count(content, '|') != 2 ||
        std::ranges::count(fields, "") > 0) {
      throw bad_input("{}:{}: expected 'driver | version | case', with * for any", path, number);
    }
    entries_.push_back({fields[0], fields[1], fields[2]});
  }
}

bool KnownFailures::lists(const DeviceInfo& device, std::string_view case_name) const {
  const auto matches = [](const std::string& glob, std::string_view text) {
    return glob_matches(glob, lower_case(text));
  };
  return std::ranges::any_of(entries_, [&](const Entry& entry) {
    return (matches(entry.driver, device.platform) || matches(entry.driver, device.name)) &&
           matches(entry.version, device.driver_version) && matches(entry.case_name, case_name);
  });
}

}  // namespace smallptcl
