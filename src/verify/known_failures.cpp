#include "verify/known_failures.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "util/text.hpp"

namespace smallptcl::inline verify {
namespace {

constexpr Verdicts only_pass(1U << static_cast<unsigned>(Verdict::pass));

std::string names_of(Verdicts verdicts, std::string_view separator) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < verdict_count; ++i) {
    if (verdicts[i]) names.emplace_back(to_string(static_cast<Verdict>(i)));
  }
  return join(names, separator);
}

/// None if a word is no verdict.
Verdicts read_verdicts(const std::string& field) {
  Verdicts verdicts;
  for (const std::string& word : split(field, ',')) {
    Verdicts named;
    for (std::size_t i = 0; i < verdict_count; ++i) {
      named[i] = trim(word) == "*" || trim(word) == to_string(static_cast<Verdict>(i));
    }
    if (named.none()) return {};
    verdicts |= named;
  }
  return verdicts;
}

/// A glob for the text that is safe in a field.
std::string as_field(std::string_view text) {
  std::string glob(text);
  for (char& letter : glob) {
    if (letter < ' ' || letter > '~' || letter == '|' || letter == '#') letter = '?';
  }
  if (glob.starts_with(' ')) glob.front() = '?';
  if (glob.ends_with(' ')) glob.back() = '?';
  return glob.empty() ? "*" : glob;
}

/// The driver and version fields: as wide as the run's other devices allow, so that the list lasts
/// from one build of the driver to the next.
std::pair<std::string, std::string> fields_for(const DeviceInfo& device,
                                               std::span<const ObservedVerdicts> run) {
  bool platform_shared = false;
  bool name_shared = false;
  for (const ObservedVerdicts& other : run) {
    if (other.device.name != device.name) {
      platform_shared = platform_shared || other.device.platform == device.platform;
    } else {
      name_shared = name_shared || other.device.driver_version != device.driver_version;
    }
  }
  return {as_field(platform_shared ? device.name : device.platform),
          name_shared ? as_field(device.driver_version) : "*"};
}

}  // namespace

KnownFailures::KnownFailures(std::string_view text, const std::string& path) : path_(path) {
  const std::string plain = plain_lines(text, path);
  for (std::string_view rest = plain; !rest.empty();) {
    Line& line = lines_.emplace_back(Line{std::string(rest.substr(0, rest.find('\n')))});
    rest.remove_prefix(line.text.size() + 1);
    const std::size_t mark = std::min(line.text.find('#'), line.text.size());
    line.comment = line.text.substr(mark);
    const std::string content = lower_case(trim(line.text.substr(0, mark)));
    if (content.empty()) continue;

    std::vector<std::string> fields = split(content, '|');
    for (std::string& field : fields) field = std::string(trim(field));
    if ((fields.size() != 3 && fields.size() != 4) ||
        std::ranges::count(content, '|') + 1 != std::ssize(fields) ||
        std::ranges::count(fields, "") > 0) {
      throw bad_input("{}:{}: expected 'driver | version | case | verdicts', with * for any", path,
                      lines_.size());
    }
    fields.emplace_back("*");
    line.driver = fields[0];
    line.version = fields[1];
    line.case_name = fields[2];
    line.verdicts = read_verdicts(fields[3]);
    if (line.verdicts.none()) {
      throw bad_input("{}:{}: the verdicts are *, or some of {} with commas between; not '{}'",
                      path, lines_.size(), names_of(~Verdicts(), ", "), fields[3]);
    }
  }
}

bool KnownFailures::Line::matches(const DeviceInfo& device) const {
  return verdicts.any() && glob_matches(version, lower_case(device.driver_version)) &&
         (glob_matches(driver, lower_case(device.platform)) ||
          glob_matches(driver, lower_case(device.name)));
}

std::pair<std::vector<std::string>, bool> KnownFailures::required_devices(
    std::span<const DeviceInfo> devices) const {
  std::vector<std::string> absent;
  bool any_present = false;
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    const Line& line = lines_[i];
    if (line.verdicts != only_pass) continue;
    if (std::ranges::any_of(devices, std::bind_front(&Line::matches, &line))) {
      any_present = true;
    } else {
      absent.push_back(fmt::format("{}:{}: there is no device '{} | {}'", path_, i + 1, line.driver,
                                   line.version));
    }
  }
  return {absent, any_present};
}

Expectation KnownFailures::of(const DeviceInfo& device, std::string_view case_name) const {
  Expectation expectation;
  for (const Line& line : lines_) {
    if (!line.matches(device) || !glob_matches(line.case_name, lower_case(case_name))) continue;
    expectation.listed = true;
    expectation.accepted |= line.verdicts;
    const bool passes_too = line.verdicts[static_cast<std::size_t>(Verdict::pass)];
    if (passes_too && line.verdicts.count() > 1 && !line.verdicts.all())
      expectation.unsteady = true;
  }
  return expectation;
}

std::vector<std::string> KnownFailures::stray_entries(
    const std::function<bool(const std::string&)>& names_a_case) const {
  std::vector<std::string> warnings;
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    if (lines_[i].verdicts.none() || names_a_case(lines_[i].case_name)) continue;
    warnings.push_back(fmt::format("{}:{}: '{}' names no case", path_, i + 1, lines_[i].case_name));
  }
  return warnings;
}

std::string KnownFailures::updated(std::span<const ObservedVerdicts> run) const {
  struct Entry {
    std::string fields, comment;
    Verdicts verdicts;
  };
  std::map<std::tuple<std::string, std::string, std::string>, Entry> entries;
  for (const ObservedVerdicts& observed : run) {
    std::string driver;
    std::string version;
    std::tie(driver, version) = fields_for(observed.device, run);
    const auto add = [&](const std::string& name, Verdicts verdicts) {
      Entry& entry = entries[{lower_case(driver), lower_case(version), lower_case(name)}];
      entry.fields = fmt::format("{} | {} | {}", driver, version, name);
      entry.verdicts |= verdicts;
    };
    add("*", only_pass);
    for (const auto& [name, verdicts] : observed.cases) add(as_field(name), verdicts);
  }

  std::string text = lines_.empty() ? "# driver | version | case | verdicts\n" : "";
  for (const Line& line : lines_) {
    Entry* successor = nullptr;
    for (const ObservedVerdicts& observed : run) {
      const auto [driver, version] = fields_for(observed.device, run);
      const auto entry = entries.find({lower_case(driver), lower_case(version), line.case_name});
      // An entry for every driver may still be needed by another.
      if (entry != entries.end() && line.matches(observed.device) && line.driver != "*")
        successor = &entry->second;
    }
    if (successor == nullptr) {
      text += line.text + "\n";
    } else if (!line.comment.empty()) {
      successor->comment += "  " + line.comment;
    }
  }
  for (const auto& [key, entry] : entries) {
    const bool fixed = entry.verdicts == only_pass && std::get<2>(key) != "*";
    if (fixed && entry.comment.empty()) continue;
    text += fmt::format("{}{} | {}{}\n", fixed ? "# " : "", entry.fields,
                        names_of(entry.verdicts, ","), entry.comment);
  }
  return text;
}

}  // namespace smallptcl::inline verify
