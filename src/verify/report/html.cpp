#include <algorithm>
#include <numeric>

#include "compare/bitwise.hpp"
#include "image/file.hpp"
#include "report/devices.hpp"
#include "report/page.hpp"
#include "verify/report/changes_report.hpp"
#include "verify/report/report.hpp"

namespace smallptcl::inline verify {
namespace {

std::string_view style_of(const CaseResult& result) {
  if (result.new_failure()) return "bad";
  if (result.verdict == Verdict::unsupported) return "neutral";
  return result.verdict == Verdict::pass && !result.unexpected_pass() ? "good" : "warning";
}

/// The cases' indices, with those that fail anywhere first: new, then explained, before the rest.
std::vector<std::size_t> worst_first(const std::vector<DeviceResults>& results) {
  std::vector<std::size_t> rows(results.empty() ? 0 : results.front().cases.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::stable_sort(rows, std::greater{}, [&](std::size_t row) {
    std::tuple<bool, bool, bool> worst;
    for (const DeviceResults& own : results) {
      const CaseResult& result = own.cases[row];
      worst = std::max(worst, {result.new_failure(), result.failed(),
                               result.failed() && result.fails_like.empty()});
    }
    return worst;
  });
  return rows;
}

void add_evidence(Json& values, const CaseResult& result) {
  values.update({{"name", result.name},
                 {"cause", cause_of(result)},
                 {"diagnose", result.diagnose_command},
                 {"options", result.options},
                 {"log", result.log},
                 {"source", result.source}});
  if (result.actual.pixels.empty()) return;
  const auto add = [&](const char* caption, const Image& image) {
    values["pictures"].push_back({{"caption", caption}, {"url", png_url(encode_png(image))}});
  };
  add("Expected", to_image(result.expected));
  add("Actual", to_image(result.actual));
  add("Difference", difference_image(result.expected, result.actual));
}

}  // namespace

std::string verify_html(const VerifyRun& run) {
  Json page = page_values("verify", status_of(run), headline_of(run));
  page["notes"] = run.missing;
  for (const std::string& warning : run.warnings) page["notes"].push_back(warning);
  for (const DeviceResults& own : run.results) {
    page["devices"].push_back({{"device", device_title(own.device)}, {"tally", tally_of(own)}});
    if (!own.untested().empty())
      page["notes"].push_back(fmt::format("Device {}: {}", own.device.index, own.untested()));
  }
  for (const std::size_t row : worst_first(run.results)) {
    Json cells;
    for (const DeviceResults& own : run.results) {
      const CaseResult& result = own.cases[row];
      Json cell{
          {"style", style_of(result)}, {"detail", result.detail}, {"label", verdict_label(result)}};
      if (result.failed()) cell["anchor"] = fmt::format("device{}-case{}", own.device.index, row);
      cells.push_back(cell);
      if (!result.failed()) continue;
      cell["device"] = device_title(own.device);
      add_evidence(cell, result);
      page["failures"].push_back(cell);
    }
    page["rows"].push_back({{"name", run.results.front().cases[row].name}, {"cells", cells}});
  }
  if (run.compares_drivers) page["changes"] = changes_page_values(changes_within(run));
  page["any_failure"] = page.contains("failures");
  return fill_template("verify.html", run.listing, page);
}

}  // namespace smallptcl::inline verify
