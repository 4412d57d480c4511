#include "triage/defects.hpp"

#include <algorithm>

#include "triage/data_file.hpp"
#include "util/embedded.hpp"
#include "util/text.hpp"

namespace smallptcl::inline triage {
namespace {

/// Whether the first number in the driver's version begins with these components.
bool has_version(const DeviceInfo& device, const std::string& version) {
  const std::string& whole = device.driver_version;
  const std::string rest =
      whole.substr(std::min(whole.find_first_of("0123456789"), whole.size())) + " ";
  return rest.starts_with(version) && (rest[version.size()] < '0' || rest[version.size()] > '9');
}

}  // namespace

std::vector<Defect> defects_of(const DeviceInfo& device) {
  const toml::table file = toml::parse(embedded_text("data/defects.toml"));
  const auto same_platform = [&](const std::string& key) {
    return glob_matches(text_in(file["driver"][key]["platform"]), device.platform);
  };
  const auto same_driver = [&](const std::string& key) {
    return same_platform(key) && has_version(device, text_in(file["driver"][key]["version"]));
  };
  std::vector<Defect> defects;
  for (std::size_t i = 0; file["defect"][i]; ++i) {
    const DataEntry entry = file["defect"][i];
    const std::vector<std::string> drivers = texts_in(entry["drivers"]);
    if (std::ranges::none_of(drivers, same_platform)) continue;
    Defect& defect = defects.emplace_back(Defect{
        .id = text_in(entry["id"]),
        .title = text_in(entry["title"]),
        .site = text_in(entry["site"]),
        .cases = texts_in(entry["cases"]),
        .triggers = texts_in(entry["triggers"]),
        .cure_variables = texts_in(entry["cure_environment"]),
        .not_cures = texts_in(entry["no_cure"]),
        .cured_unoptimised = text_in(entry["cure_options"]) == unoptimised_option,
        .in_this_version = std::ranges::any_of(drivers, same_driver),
        .cures_apply_here = !entry["cure_drivers"] ||
                            std::ranges::any_of(texts_in(entry["cure_drivers"]), same_driver)});
    std::erase_if(defect.cure_variables, [](const std::string& cure) {
      return cure.find(unoptimised_option) != std::string::npos;
    });
  }
  return defects;
}

}  // namespace smallptcl::inline triage
