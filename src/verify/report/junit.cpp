#include <algorithm>

#include "report/devices.hpp"
#include "report/page.hpp"
#include "util/provenance.hpp"
#include "util/text.hpp"
#include "verify/report/report.hpp"

namespace smallptcl::inline verify {
namespace {

/// The element that marks the case; empty for a pass.
std::string_view element_for(const CaseResult& result) {
  if (result.verdict == Verdict::pass) return "";
  if (!result.new_failure()) return "skipped";
  return result.verdict == Verdict::fail ? "failure" : "error";
}

/// A name for each device that lasts from one version of its driver to the next, and does not
/// depend on the order of the devices. Devices' own names often hold versions, so one is used only
/// where a platform has several devices of a kind.
std::vector<std::string> suite_names(const std::vector<DeviceResults>& results) {
  const auto kind = [](const Device& device) {
    return fmt::format("{} {}", device.info.platform, to_string(device.info.kind));
  };
  const auto model = [](const Device& device) {
    return std::string(trim(device.info.name.substr(0, device.info.name.find(" ("))));
  };
  const auto rank = [](const Device& device) {
    return std::tie(device.driver.library, device.index_in_driver);
  };
  std::vector<std::string> names;
  for (const DeviceResults& own : results) {
    int others = 0;
    int twins_before = 0;
    for (const DeviceResults& other : results) {
      if (kind(other.device) != kind(own.device)) continue;
      const bool twin = model(other.device) == model(own.device);
      others += twin ? 0 : 1;
      twins_before += twin && rank(other.device) < rank(own.device) ? 1 : 0;
    }
    std::string& name = names.emplace_back(kind(own.device));
    if (others > 0) name += ": " + model(own.device);
    if (twins_before > 0) name += fmt::format(" #{}", twins_before + 1);
  }
  return names;
}

Json test_suite(const std::string& name, const std::vector<CaseResult>& results) {
  Json suite{{"suite", name},
             {"timestamp", start_date().substr(0, start_date().find('Z'))},
             {"tests", results.size()}};
  for (const char* element : {"failure", "error", "skipped"})
    suite[element] = std::ranges::count(results, element, element_for);
  double seconds = 0;
  for (const CaseResult& result : results) {
    seconds += result.seconds;
    const std::string note =
        result.unexpected_pass() ? "Listed as a known failure, but passed.\n" : "";
    suite["cases"].push_back({{"name", result.name},
                              {"time", fmt::format("{:.3f}", result.seconds)},
                              {"element", element_for(result)},
                              {"label", verdict_label(result)},
                              {"detail", result.detail},
                              {"cause", cause_of(result)},
                              {"output", note + result.log}});
  }
  suite["time"] = fmt::format("{:.3f}", seconds);
  return suite;
}

}  // namespace

std::string verify_junit(const VerifyRun& run) {
  Json suites = Json::array();
  const std::vector<std::string> names = suite_names(run.results);
  for (const DeviceResults& own : run.results) {
    suites.push_back(test_suite(names[suites.size()], own.cases));
    for (const auto& [name, value] : {std::pair{"device", own.device.info.name},
                                      {"driver_version", own.device.info.driver_version},
                                      {"library", library_of(own.device)},
                                      {"untested", own.untested()}}) {
      if (!value.empty()) suites.back()["facts"].push_back({{"name", name}, {"value", value}});
    }
  }
  std::vector<CaseResult> drivers;
  drivers.reserve(run.listing.failures.size() + run.missing.size() + run.listing.problems.size());
  for (const auto& [library, result] : run.listing.failures) drivers.push_back({result, library});
  for (const std::string& entry : run.missing)
    drivers.push_back({{Verdict::fail, entry}, "a required device"});
  if (!run.gap.empty()) drivers.push_back({{Verdict::api_error, run.gap}, "all shards"});
  for (std::size_t i = 0; i < names.size() && run.gap.empty(); ++i) {
    if (const std::string cause = run.results[i].untested(); !cause.empty())
      drivers.push_back({{Verdict::api_error, cause}, "all of " + names[i]});
  }
  if (names.empty()) drivers.push_back({{Verdict::api_error, "no device was tested"}, "a device"});
  for (const std::string& problem : run.listing.problems) {
    drivers.push_back({{Verdict::unsupported, problem}, problem.substr(0, problem.find(": "))});
  }
  if (!drivers.empty()) suites.push_back(test_suite("drivers", drivers));
  return fill_template("junit.xml", run.listing, {{"suites", suites}});
}

}  // namespace smallptcl::inline verify
