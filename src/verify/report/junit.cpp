#include <algorithm>
#include <map>

#include "report/devices.hpp"
#include "report/page.hpp"
#include "util/provenance.hpp"
#include "util/text.hpp"
#include "verify/report/report.hpp"

namespace smallptcl::inline verify {
namespace {

/// The element that marks the case; empty for a pass.
std::string_view element_for(const CaseResult& result) {
  if (result.finding.verdict == Verdict::pass) return {};
  if (!result.new_failure()) return "skipped";
  return result.finding.verdict == Verdict::fail ? "failure" : "error";
}

std::string test_case(const std::string& suite, const CaseResult& result) {
  const Finding& finding = result.finding;
  std::string inner;
  if (const std::string_view element = element_for(result); !element.empty()) {
    inner = fmt::format("<{0} message=\"{1}: {2}\">{3}</{0}>", element, verdict_label(result),
                        escape_markup(finding.detail), escape_markup(cause_of(result)));
  }
  const std::string output =
      (result.unexpected_pass() ? "Listed as a known failure, but passed.\n" : "") + finding.log;
  if (!output.empty()) inner += "<system-out>" + escape_markup(output) + "</system-out>";
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">{}</testcase>\n",
                     suite, escape_markup(result.name), result.seconds, inner);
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

std::string test_suite(const std::string& name, const std::vector<CaseResult>& results,
                       std::vector<std::pair<std::string, std::string>> facts) {
  std::ranges::move(provenance(), std::back_inserter(facts));
  std::string body = "    <properties>\n";
  for (const auto& [fact, value] : facts) {
    body += fmt::format("      <property name=\"{}\" value=\"{}\"/>\n", fact, escape_markup(value));
  }
  body += "    </properties>\n";
  std::map<std::string_view, int> counts;
  double seconds = 0;
  for (const CaseResult& result : results) {
    ++counts[element_for(result)];
    seconds += result.seconds;
    body += test_case(escape_markup(name), result);
  }
  return fmt::format(
      "  <testsuite name=\"{}\" timestamp=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" "
      "skipped=\"{}\" time=\"{:.3f}\">\n{}  </testsuite>\n",
      escape_markup(name), start_date().substr(0, start_date().find('Z')), results.size(),
      counts["failure"], counts["error"], counts["skipped"], seconds, body);
}

}  // namespace

std::string verify_junit(const VerifyRun& run) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"smallptcl\">\n";
  const std::vector<std::string> names = suite_names(run.results);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const DeviceResults& own = run.results[i];
    std::vector<std::pair<std::string, std::string>> facts{
        {"device", own.device.info.name},
        {"driver_version", own.device.info.driver_version},
        {"library", library_of(own.device)}};
    if (!own.untested().empty()) facts.emplace_back("untested", own.untested());
    xml += test_suite(names[i], own.cases, facts);
  }
  std::vector<CaseResult> drivers;
  for (const auto& [library, verdict, detail, log] : run.listing.failures) {
    drivers.push_back({library, {.verdict = verdict, .detail = detail, .log = log}});
  }
  for (const std::string& problem : run.listing.problems) {
    drivers.push_back({problem.substr(0, problem.find(": ")), {Verdict::unsupported, problem}});
  }
  if (!drivers.empty()) xml += test_suite("drivers", drivers, {});
  return xml + "</testsuites>\n";
}

}  // namespace smallptcl::inline verify
