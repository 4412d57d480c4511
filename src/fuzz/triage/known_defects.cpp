#include "fuzz/triage/known_defects.hpp"

#include <toml++/toml.h>

#include <algorithm>

#include "util/embedded.hpp"
#include "util/text.hpp"

namespace smallptcl::fuzz {
namespace {

using Entry = toml::node_view<const toml::node>;

std::string text_of(Entry entry) { return entry.value_or(std::string()); }

std::vector<std::string> texts_of(Entry entry) {
  std::vector<std::string> texts;
  if (entry.is_string()) texts.push_back(text_of(entry));
  for (std::size_t i = 0; entry[i]; ++i) texts.push_back(text_of(entry[i]));
  return texts;
}

/// Whether the first number in the driver's version begins with these components.
bool has_version(const DeviceInfo& device, const std::string& version) {
  const std::string& whole = device.driver_version;
  const std::string rest =
      whole.substr(std::min(whole.find_first_of("0123456789"), whole.size())) + " ";
  return rest.starts_with(version) && (rest[version.size()] < '0' || rest[version.size()] > '9');
}

}  // namespace

KnownDefects::KnownDefects(const DeviceInfo& device) {
  const toml::table file = toml::parse(embedded_text("data/defects.toml"));
  const auto same_platform = [&](const std::string& key) {
    return glob_matches(text_of(file["driver"][key]["platform"]), device.platform);
  };
  const auto same_driver = [&](const std::string& key) {
    return same_platform(key) && has_version(device, text_of(file["driver"][key]["version"]));
  };
  for (std::size_t i = 0; file["defect"][i]; ++i) {
    const Entry entry = file["defect"][i];
    const std::vector<std::string> drivers = texts_of(entry["drivers"]);
    Defect defect{text_of(entry["id"]), text_of(entry["title"]), text_of(entry["site"]),
                  texts_of(entry["cure_environment"]), texts_of(entry["no_cure"])};
    std::erase_if(defect.cures, [](const std::string& cure) {
      return cure.find(unoptimised_option) != std::string::npos;
    });
    for (const std::string& variable : defect.cures) {
      if (std::ranges::any_of(drivers, same_platform) &&
          std::ranges::count(variables_, variable) == 0)
        variables_.push_back(variable);
    }
    if (!std::ranges::any_of(drivers, same_driver)) continue;
    if (text_of(entry["cure_options"]) == unoptimised_option)
      defect.cures.emplace_back(unoptimised_option);
    if (entry["cure_drivers"] && !std::ranges::any_of(texts_of(entry["cure_drivers"]), same_driver))
      defect.cures.clear();
    for (const std::string& trigger : texts_of(entry["triggers"])) {
      const std::vector<std::string> words = split(trigger, ' ');
      defect.triggers.emplace_back(words.begin(), words.end());
    }
    defects_.push_back(std::move(defect));
  }
}

void KnownDefects::identify(Finding& finding) const {
  finding.known_defect = finding.resemblance = "";
  const auto is_cure = [&](const std::string& cure) {
    return std::ranges::count(finding.cures, cure) > 0;
  };
  std::size_t best = 0;
  const auto consider = [&](const Defect& defect, std::size_t score, const std::string& why) {
    if (score <= best) return;
    best = score;
    finding.known_defect = defect.id;
    finding.resemblance = fmt::format("It seems to be {} ({}): {}.", defect.id, defect.title, why);
  };
  for (const Defect& defect : defects_) {
    if (!defect.site.empty() && finding.site.find(defect.site) != std::string::npos)
      consider(defect, SIZE_MAX, "it fails at " + defect.site);
    if (!finding.reduced || (!finding.site.empty() && !defect.site.empty())) continue;
    // Only a setting that cures little else links a crash in the driver with a wrong value.
    if (!finding.site.empty() && (defect.cures.empty() || defect.cures[0] == unoptimised_option))
      continue;
    if (!std::ranges::all_of(defect.cures, is_cure) ||
        std::ranges::any_of(defect.not_cures, is_cure))
      continue;
    for (const Constructs& trigger : defect.triggers) {
      if (!std::ranges::includes(finding.constructs, trigger)) continue;
      const std::string cured =
          defect.cures.empty() ? "" : ", and " + join(defect.cures, " and ") + " cures it";
      consider(defect, trigger.size() + 2 * defect.cures.size(),
               "it needs " + join({trigger.begin(), trigger.end()}, ", ") + cured);
    }
  }
}

}  // namespace smallptcl::fuzz
