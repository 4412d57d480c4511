#include <algorithm>
#include <numeric>

#include "report/devices.hpp"
#include "report/page.hpp"
#include "verify/report/report.hpp"

namespace smallptcl::inline verify {
namespace {

constexpr const char* failures_heading =
    "<h2>Failures</h2>\n<p>In a difference image, yellow to red is wrong radiance, magenta a wrong "
    "number of samples, and cyan a wrong path with the right radiance.</p>\n";

std::string_view style_of(const CaseResult& result) {
  if (result.new_failure()) return "bad";
  if (result.finding.verdict == Verdict::unsupported) return "neutral";
  return result.finding.verdict == Verdict::pass && !result.unexpected_pass() ? "good" : "warning";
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

std::string anchor(const Device& device, std::size_t row) {
  return fmt::format("device{}-case{}", device.index, row);
}

std::string grid(const std::vector<DeviceResults>& results, const std::vector<std::size_t>& rows) {
  std::string html = "<table>\n<thead><tr><th>Case";
  for (const DeviceResults& own : results) {
    html += fmt::format("<th>{}<br><small>{}</small>", escape_markup(device_title(own.device)),
                        tally_of(own));
  }
  html += "</thead>\n<tbody>\n";
  for (const std::size_t row : rows) {
    html += "<tr><th>" + escape_markup(results.front().cases[row].name);
    for (const DeviceResults& own : results) {
      const CaseResult& result = own.cases[row];
      std::string label = verdict_label(result);
      if (result.failed()) {
        label = fmt::format("<a href=\"#{}\">{}</a>", anchor(own.device, row), label);
      }
      html += fmt::format(R"(<td class="{}" title="{}">{})", style_of(result),
                          escape_markup(result.finding.detail), label);
    }
    html += "\n";
  }
  return html + "</tbody>\n</table>\n";
}

std::string picture(std::string_view caption, const std::string& png) {
  if (png.empty()) return {};
  return fmt::format("<figure><img alt=\"{0}\" src=\"{1}\"><figcaption>{0}</figcaption></figure>\n",
                     caption, png_url(png));
}

std::string listing(std::string_view caption, const std::string& text, bool open) {
  if (text.empty()) return fmt::format("<p>{}: none</p>\n", caption);
  return fmt::format("<details{}><summary>{}</summary><pre>{}</pre></details>\n",
                     open ? " open" : "", caption, escape_markup(text));
}

std::string evidence(const Device& device, const CaseResult& result, std::size_t row) {
  const Finding& finding = result.finding;
  return fmt::format(
      "<section id=\"{}\">\n<h3>{}: {}</h3>\n<p>{}</p>\n<p>{}</p>\n<p>{}</p>\n{}{}{}{}{}{}"
      "</section>\n",
      anchor(device, row), escape_markup(result.name), verdict_label(result),
      escape_markup(device_title(device)), escape_markup(cause_of(result)),
      escape_markup(finding.detail), picture("Expected", finding.expected_png),
      picture("Actual", finding.actual_png), picture("Difference", finding.difference_png),
      listing("Options", finding.options, true), listing("Log", finding.log, true),
      listing("Source", finding.source, false));
}

}  // namespace

std::string verify_html(const VerifyRun& run) {
  const std::vector<DeviceResults>& results = run.results;
  std::string notes;
  for (const DeviceResults& own : results) {
    if (own.untested().empty()) continue;
    notes += fmt::format("<p class=\"warning\">Device {}: {}</p>\n", own.device.index,
                         escape_markup(own.untested()));
  }
  for (const std::string& warning : run.warnings) {
    notes += "<p class=\"warning\">" + escape_markup(warning) + "</p>\n";
  }
  const std::vector<std::size_t> rows = worst_first(results);
  std::string failures;
  for (const std::size_t row : rows) {
    for (const DeviceResults& own : results) {
      if (own.cases[row].failed()) failures += evidence(own.device, own.cases[row], row);
    }
  }
  return html_page(
      "smallptcl verify", run.listing,
      fmt::format("<p class=\"{}\">{}</p>\n{}{}{}{}",
                  status_of(run) == ExitStatus::good ? "good" : "bad", headline_of(run), notes,
                  grid(results, rows), failures.empty() ? "" : failures_heading, failures));
}

}  // namespace smallptcl::inline verify
