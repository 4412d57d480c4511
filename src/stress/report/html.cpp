#include <algorithm>
#include <cmath>

#include "report/devices.hpp"
#include "report/page.hpp"
#include "stress/report/report.hpp"
#include "util/text.hpp"

namespace smallptcl::inline stress {
namespace {

constexpr double plot_width = 900, plot_height = 150;  // as in templates/stress.html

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

/// Adds the series from zero up, with a line at each fault and each warning.
void add_plot(Json& device, const StressRecord& record, const Series& series, double unit,
              std::string_view caption) {
  if (series.readings().empty()) return;
  const double most = std::ranges::max(series.readings(), {}, &Reading::value).value / unit;
  if (most <= 0) return;
  const double step = round_step(most);
  const int steps = static_cast<int>(most / step) + 1;
  const auto x_of = [&](double time) {
    return fmt::format("{:.1f}", plot_width * time / record.seconds);
  };
  const auto y_of = [&](double value) {
    return fmt::format("{:.1f}", plot_height * (1 - value / step / steps));
  };

  std::string points;
  for (const Reading& reading : series.readings()) {
    points += fmt::format("{},{} ", x_of(reading.seconds), y_of(reading.value / unit));
  }
  Json plot{{"caption", caption}, {"points", points}};
  for (int i = 0; i <= steps; ++i) {
    plot["levels"].push_back({{"at", y_of(i * step)}, {"label", fmt::format("{:g}", i * step)}});
  }
  const double tick = time_step(record.seconds);
  for (int i = 0; i * tick <= record.seconds; ++i) {
    plot["times"].push_back({{"at", x_of(i * tick)}, {"label", hours_minutes_seconds(i * tick)}});
  }
  for (const StressWarning& warning : record.warnings) {
    plot["marks"].push_back({{"at", x_of(warning.seconds)}, {"label", warning.kind}});
  }
  for (const StressFault& fault : record.faults) {
    plot["marks"].push_back(
        {{"at", x_of(fault.seconds)}, {"label", fault.kind()}, {"fault", true}});
  }
  device["plots"].push_back(plot);
}

Json values_of(const StressRecord& record) {
  Json device{{"device", device_title(record.device)},
              {"verdict", to_string(record.verdict())},
              {"work", work_lines(record)}};
  for (const StressWarning& warning : record.warnings)
    device["warnings"].push_back(warning_headline(warning));
  for (const StressFault& fault : record.faults) {
    device["faults"].push_back({{"headline", fault_headline(fault)},
                                {"finding", fault_finding(fault)},
                                {"evidence", fault.evidence},
                                {"replay", fault.command},
                                {"diagnose", fault.diagnosis},
                                {"log", fault.result.log}});
  }
  add_plot(device, record, record.rate, 1, "Rate of the compute rounds, in Msamples/s");
  add_plot(device, record, record.memory, 1 << 20, "Memory of the worker, in MiB");
  for (std::size_t i = 0; i < exercise_names.size(); ++i) {
    const auto [rounds, films] = record.exercises.at(i);
    if (rounds > 0)
      device["exercises"].push_back(
          {{"name", exercise_names.at(i)}, {"rounds", rounds}, {"films", films}});
  }
  return device;
}

}  // namespace

std::string stress_html(const StressReport& report) {
  Json page = page_values("stress", report.status(), stress_outcome(report));
  for (const StressRecord& record : report.records) page["devices"].push_back(values_of(record));
  return fill_template("stress.html", report.listing, page);
}

}  // namespace smallptcl::inline stress
