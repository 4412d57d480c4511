#include "util/text.hpp"
#include "report/devices.hpp"
#include "stress/report/report.hpp"

namespace smallptcl::inline stress {

StressReport unfinished_report(const StressSettings& settings, const DeviceList& listing,
                               const std::vector<StressRecord>& records) {
  std::string gap = "the run is unfinished";
  for (const StressRecord& record : records) {
    if (record.running && !record.round.empty())
      gap += fmt::format("; device {} was in the round {}", record.device.index, record.round);
  }
  return {settings, listing, records, false, gap, false};
}

std::string with_prefix(std::uint64_t count) {
  auto value = static_cast<double>(count);
  std::string_view prefixes = "kMGTPE";
  if (value < 1000) return std::to_string(count);
  while ((value /= 1000) >= 999.5) prefixes.remove_prefix(1);
  return fmt::format("{:.3g} {}", value, prefixes.front());
}

std::string fault_headline(const StressFault& fault) {
  return fmt::format("{} at {}, in the {} exercise with variant {}: {}", fault.kind(),
                     hours_minutes_seconds(fault.seconds), to_string(fault.round.exercise),
                     fault.round.kernel.variant, fault.result.detail);
}

std::string warning_headline(const StressWarning& warning) {
  return fmt::format("{} at {}: {}", warning.kind, hours_minutes_seconds(warning.seconds),
                     warning.message);
}

std::string fault_finding(const StressFault& fault) {
  if (fault.device_gone) return "the device did not come back: a fresh worker cannot use it either";
  if (fault.recurrence == Recurrence::unknown) return "the reruns were interrupted";
  std::string text = fmt::format("{}: {} of {} reruns in a fresh worker failed",
                                 to_string(fault.recurrence), fault.failed_reruns, fault.reruns);
  if (fault.recurrence == Recurrence::repeatable) {
    const bool by_itself = fault.replay.exercise == Exercise::compute;
    text += fmt::format(" in the same way, which points to the driver's {}",
                        by_itself && fault.result.verdict == Verdict::fail ? "compiler" : "code");
  } else {
    if (fault.failed_reruns == fault.reruns) text += ", but not in the same way";
    text += ", which points to the hardware or a race";
  }
  if (!fault.set_aside.empty()) text += fmt::format("; {} is set aside", fault.set_aside);
  return text;
}

std::vector<std::string> work_lines(const StressRecord& record) {
  if (record.films == 0) {
    if (record.untested) return {record.untested.reason};
    return {record.cut_off.empty() ? "no film was found right" : record.cut_off};
  }
  std::vector<std::string> lines{
      fmt::format("checked {} samples in {}: {} of {}", with_prefix(record.paths),
                  hours_minutes_seconds(record.seconds), counted(record.films, "film"),
                  counted(record.seeds, "seed"))};
  std::string rates = fmt::format("{:.4g} Msamples/s over the run", record.mean_rate());
  if (const std::optional<double> settled = record.settled_rate()) {
    rates += fmt::format(", {:.4g} in the later compute rounds", *settled);
  }
  lines.push_back(rates);
  if (!record.cut_off.empty()) lines.push_back(record.cut_off);
  if (const auto memory = record.memory.second_half(); !memory.empty()) {
    lines.push_back(fmt::format("the worker held {:.0f} MiB halfway and {:.0f} MiB at the end",
                                memory.front().value / (1 << 20), memory.back().value / (1 << 20)));
  }
  if (record.memory_filled > 0) {
    lines.push_back(fmt::format("films were spread over {:.0f} MiB of the device's memory",
                                static_cast<double>(record.memory_filled) / (1 << 20)));
  }
  return lines;
}

std::string stress_outcome(const StressReport& report) {
  std::uint64_t faults = report.listing.failures.size();
  std::size_t warnings = 0;
  for (const StressRecord& record : report.records) {
    faults += record.untested.mandatory ? 1 : record.fault_count;
    warnings += record.warnings.size();
  }
  const ExitStatus status = report.status();
  std::string text = "pass: every film had the oracle's bits";
  if (status == ExitStatus::driver_fault) text = "FAIL: " + counted(faults, "fault");
  if (status == ExitStatus::nothing_tested) {
    text = report.records.empty() ? "not tested: there is no OpenCL device"
                                  : "not tested: a device did not see the run through";
  }
  if (!report.gap.empty()) text += "; " + report.gap;
  if (warnings > 0) text += "; " + counted(warnings, "warning");
  return report.interrupted ? text + "; interrupted" : text;
}

std::string stress_summary(const StressReport& report) {
  std::string text = drivers_text(report.listing);
  const auto line = [&](std::string_view label, const std::string& words) {
    text += fmt::format("{}{}\n", label, printable_line(words));
  };
  for (const StressRecord& record : report.records) {
    text +=
        fmt::format("device {}: {}\n", device_title(record.device), to_string(record.verdict()));
    for (const std::string& words : work_lines(record)) line("  ", words);
    for (const StressWarning& warning : record.warnings) {
      line("warning: ", warning_headline(warning));
    }
    for (const StressFault& fault : record.faults) {
      line("fault: ", fault_headline(fault));
      line("  ", fault_finding(fault));
      if (!fault.evidence.empty()) line("evidence: ", fault.evidence);
      line("replay: ", fault.command);
      if (!fault.diagnosis.empty()) line("diagnose: ", fault.diagnosis);
    }
    if (record.fault_count > record.faults.size()) {
      line("  ", fmt::format("and {} more faults", record.fault_count - record.faults.size()));
    }
  }
  line("result: ", stress_outcome(report));
  return text;
}

}  // namespace smallptcl::inline stress
