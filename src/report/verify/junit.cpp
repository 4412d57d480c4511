#include <map>

#include "report/devices.hpp"
#include "report/markup.hpp"
#include "report/verify/report.hpp"

namespace smallptcl {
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

}  // namespace

std::string verify_junit(const std::vector<DeviceResults>& results) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"smallptcl\">\n";
  for (const DeviceResults& own : results) {
    const std::string suite = escape_markup(device_title(own.device));
    std::map<std::string_view, int> counts;
    double seconds = 0;
    std::string cases;
    for (const CaseResult& result : own.cases) {
      ++counts[element_for(result)];
      seconds += result.seconds;
      cases += test_case(suite, result);
    }
    xml += fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" "
        "time=\"{:.3f}\">\n{}  </testsuite>\n",
        suite, own.cases.size(), counts["failure"], counts["error"], counts["skipped"], seconds,
        cases);
  }
  return xml + "</testsuites>\n";
}

}  // namespace smallptcl
