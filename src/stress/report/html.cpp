#include <algorithm>
#include <cmath>

#include "report/devices.hpp"
#include "report/page.hpp"
#include "stress/report/report.hpp"
#include "util/text.hpp"

namespace smallptcl::inline stress {
namespace {

constexpr double plot_left = 56, plot_top = 10, plot_width = 900, plot_height = 150;

/// A step for an axis to `most`: the least of 1, 2 and 5 times a power of ten that needs six or so.
double round_step(double most) {
  const double power = std::pow(10, std::floor(std::log10(most / 6)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power * 6 >= most) return factor * power;
  }
  return 10 * power;
}

double time_step(double seconds) {
  for (const double step : {1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1200, 1800}) {
    if (step * 8 >= seconds) return step;
  }
  return 3600 * std::ceil(round_step(seconds / 3600));
}

/// The series from zero up, with a line at each fault and each warning.
std::string plot(const StressRecord& record, const Series& series, double unit,
                 std::string_view caption) {
  if (series.readings().empty()) return {};
  const double most = std::ranges::max(series.readings(), {}, &Reading::value).value / unit;
  if (most <= 0) return {};
  const double step = round_step(most);
  const int steps = static_cast<int>(most / step) + 1;
  const auto x_of = [&](double time) { return plot_left + plot_width * time / record.seconds; };
  const auto y_of = [&](double value) {
    return plot_top + plot_height * (1 - value / step / steps);
  };

  std::string svg;
  for (int i = 0; i <= steps; ++i) {
    svg += fmt::format(R"(<path d="M{} {:.1f}h{}" stroke="#d5d8dc"/>)"
                       R"(<text x="{}" y="{:.1f}" text-anchor="end">{:g}</text>)",
                       plot_left, y_of(i * step), plot_width, plot_left - 6, y_of(i * step) + 4,
                       i * step);
  }
  const double tick = time_step(record.seconds);
  for (int i = 0; i * tick <= record.seconds; ++i) {
    svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", x_of(i * tick),
                       plot_top + plot_height + 18, hours_minutes_seconds(i * tick));
  }
  svg += R"(<polyline fill="none" stroke="#1f62b8" stroke-width="1.5" stroke-linecap="round" )"
         R"(stroke-linejoin="round" points=")";
  for (const Reading& reading : series.readings()) {
    svg += fmt::format("{:.1f},{:.1f} ", x_of(reading.seconds), y_of(reading.value / unit));
  }
  svg += "\"/>";
  const auto mark = [&](double seconds, std::string_view colour, std::string_view kind) {
    svg += fmt::format(
        R"(<path d="M{:.1f} {}v{}" stroke="{}" stroke-width="2"><title>{}</title></path>)",
        x_of(seconds), plot_top, plot_height, colour, kind);
  };
  for (const StressWarning& warning : record.warnings) {
    mark(warning.seconds, "#e9a13b", warning.kind);
  }
  for (const StressFault& fault : record.faults) {
    mark(fault.seconds, "#c9302c", fault.mishap.kind());
  }
  return fmt::format(R"(<figure style="display: block"><figcaption>{0}</figcaption>)"
                     R"(<svg viewBox="0 0 990 186" role="img" aria-label="{0}" font-size="12" )"
                     R"(fill="#5b6068">{1}</svg></figure>)"
                     "\n",
                     caption, svg);
}

std::string paragraph(std::string_view style, std::string_view text) {
  return fmt::format("<p class=\"{}\">{}</p>\n", style, escape_markup(text));
}

std::string fault_html(const StressFault& fault) {
  std::string html = paragraph("bad", fault_headline(fault)) + paragraph("", fault_finding(fault));
  if (!fault.evidence.empty()) html += paragraph("", "The evidence is in " + fault.evidence);
  html += fmt::format("<pre>{}</pre>\n", escape_markup(fault.command));
  if (fault.mishap.log.empty()) return html;
  return html + fmt::format("<details><summary>The driver's log</summary><pre>{}</pre></details>\n",
                            escape_markup(fault.mishap.log));
}

std::string exercise_table(const StressRecord& record) {
  std::string names;
  std::string rounds;
  std::string films;
  for (std::size_t i = 0; i < exercise_names.size(); ++i) {
    if (record.exercises.at(i).rounds == 0) continue;
    names += fmt::format("<th>{}", exercise_names.at(i));
    rounds += fmt::format("<td>{}", record.exercises.at(i).rounds);
    films += fmt::format("<td>{}", record.exercises.at(i).films);
  }
  if (names.empty()) return {};
  return fmt::format(
      "<table><thead><tr><th>exercise{}<tbody><tr><td>rounds{}<tr><td>films right{}</table>\n",
      names, rounds, films);
}

std::string device_html(const StressRecord& record) {
  std::string html =
      fmt::format("<section>\n<h3>Device {}: {}</h3>\n<ul>",
                  escape_markup(device_title(record.device)), to_string(record.verdict()));
  for (const std::string& line : work_lines(record)) html += "<li>" + escape_markup(line);
  html += "</ul>\n";
  for (const StressWarning& warning : record.warnings) {
    html += paragraph("warning", warning_headline(warning));
  }
  for (const StressFault& fault : record.faults) html += fault_html(fault);
  return html + plot(record, record.rate, 1, "Rate of the compute rounds, in Msamples/s") +
         plot(record, record.memory, 1 << 20, "Memory of the worker, in MiB") +
         exercise_table(record) + "</section>\n";
}

}  // namespace

std::string stress_html(const StressReport& report) {
  const ExitStatus status = report.status();
  std::string_view style = status == ExitStatus::good ? "good" : "warning";
  if (status == ExitStatus::driver_fault) style = "bad";
  std::string body = paragraph(style, stress_outcome(report));
  for (const StressRecord& record : report.records) body += device_html(record);
  return html_page("smallptcl stress", report.listing, body);
}

}  // namespace smallptcl::inline stress
