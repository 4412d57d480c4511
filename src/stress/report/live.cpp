#include "stress/report/live.hpp"

#include <algorithm>
#include <cstdio>

#include "stress/report/report.hpp"
#include "util/text.hpp"

namespace smallptcl::inline stress {
namespace {

std::string line_of(const StressRecord& record) {
  const auto latest = [](const Series& series, double unit) {
    if (series.readings().empty()) return std::string("-");
    const double value = series.readings().back().value / unit;
    return value < 100 ? fmt::format("{:.3g}", value) : fmt::format("{:.0f}", value);
  };
  return fmt::format("{}: {} {:>6} samples {:>5} Msamples/s  faults {} {:>4} MiB  {}",
                     record.device.index, hours_minutes_seconds(record.seconds),
                     with_prefix(record.paths), latest(record.rate, 1), record.fault_count,
                     latest(record.memory, 1 << 20), printable_line(record.device.info.name));
}

}  // namespace

void LiveLines::show(const std::vector<StressRecord>& records) {
  std::string text;
  if (terminal_ && !told_.empty()) text = fmt::format("\r\x1b[{}A\x1b[J", records.size());
  told_.resize(records.size());
  for (std::size_t i = 0; i < records.size(); ++i) {
    const StressRecord& record = records[i];
    const auto tell = [&](const std::string& news) {
      text += fmt::format("device {}: {}\n", record.device.index, printable_line(news));
    };
    while (told_[i].faults < record.faults.size()) {
      tell(fault_headline(record.faults[told_[i].faults++]));
    }
    while (told_[i].warnings < record.warnings.size()) {
      tell("warning: " + warning_headline(record.warnings[told_[i].warnings++]));
    }
  }
  if (terminal_ || since_printed_.seconds() >= 10 ||
      std::ranges::none_of(records, &StressRecord::running)) {
    since_printed_ = {};
    std::string lines;
    for (const StressRecord& record : records) lines += line_of(record) + "\n";
    // A line that wrapped would spoil the count of lines to go up by.
    text += terminal_ ? fmt::format("\x1b[?7l{}\x1b[?7h", lines) : lines;
  }
  std::fputs(text.c_str(), stderr);
}

}  // namespace smallptcl::inline stress
