#include <algorithm>
#include <map>

#include "report/devices.hpp"
#include "util/text.hpp"
#include "verify/report/changes_report.hpp"
#include "verify/report/report.hpp"

namespace smallptcl::inline verify {
namespace {

std::size_t count_cases(const std::vector<DeviceResults>& results,
                        bool (CaseResult::*test)() const) {
  std::size_t count = 0;
  for (const DeviceResults& device : results) count += std::ranges::count_if(device.cases, test);
  return count;
}

template <class Test>
std::vector<std::string> names_where(const DeviceResults& results, Test test) {
  std::vector<std::string> names;
  for (const CaseResult& result : results.cases) {
    if (test(result)) names.push_back(result.name);
  }
  return names;
}

std::string first_lines(const std::string& log) {
  std::vector<std::string> lines = split(log, '\n');
  lines.resize(std::min<std::size_t>(lines.size(), 4));
  std::string text;
  for (const std::string& line : lines) text += "      | " + printable(line.substr(0, 160)) + "\n";
  return text;
}

std::string new_failures(const DeviceResults& results) {
  const auto is_shown = [&](const std::string& name) {
    const auto found = std::ranges::find(results.cases, name, &CaseResult::name);
    return found != results.cases.end() && found->new_failure();
  };
  std::string text;
  for (const CaseResult& result : results.cases) {
    if (!result.new_failure() || (is_shown(result.fails_like) && !result.intermittent())) continue;
    text += fmt::format("  {}: {}\n", printable_line(result.name), verdict_label(result));
    if (!cause_of(result).empty()) text += "      " + printable_line(cause_of(result)) + "\n";
    text += "      " + printable_line(result.detail) + "\n";
    if (result.verdict != Verdict::fail) text += first_lines(result.log);
    if (!result.diagnose_command.empty())
      text += "      diagnose: " + printable_line(result.diagnose_command) + "\n";
    text += name_list("      so do these, each one change from it:",
                      names_where(results, [&](const CaseResult& other) {
                        return other.new_failure() && other.fails_like == result.name;
                      }));
  }
  return text.empty() ? "" : fmt::format("FAILED on {}\n{}\n", device_title(results.device), text);
}

std::string other_news(const DeviceResults& results) {
  const auto inconclusive = [](const CaseResult& result) {
    return result.verdict == Verdict::inconclusive && !result.skipped;
  };
  std::string text = fmt::format("{}\n  {}\n", device_title(results.device), tally_of(results));
  text += name_list("  unexpected passes:",
                    names_where(results, std::mem_fn(&CaseResult::unexpected_pass)));
  text += name_list("  inconclusive:", names_where(results, inconclusive));
  std::map<std::string, std::vector<std::string>> unsupported;
  for (const CaseResult& result : results.cases) {
    if (result.verdict == Verdict::unsupported) unsupported[result.detail].push_back(result.name);
  }
  for (auto& [reason, names] : unsupported) {
    constexpr std::size_t most_named = 4;
    if (const std::size_t count = names.size(); count > most_named) {
      names.resize(most_named - 1);
      names.push_back(fmt::format("and {} more", count - names.size()));
    }
    text += name_list(fmt::format("  unsupported ({}):", printable_line(reason)), names);
  }
  if (const std::string cause = results.untested(); !cause.empty()) {
    text += fmt::format("  NOT TESTED: {}\n", printable_line(cause));
  }
  return text;
}

}  // namespace

std::string name_list(std::string text, const std::vector<std::string>& names) {
  if (names.empty()) return {};
  std::size_t column = text.size();
  for (const std::string& name : names) {
    if (column + name.size() > 98) {
      text += "\n       ";
      column = 7;
    }
    text += " " + printable_line(name);
    column += name.size() + 1;
  }
  return text + "\n";
}

std::string verdict_label(const CaseResult& result) {
  std::string label(to_string(result.verdict));
  if (result.intermittent()) label += ", intermittent";
  if (result.failed_otherwise())
    label += fmt::format(", then {}", to_string(result.rerun.value_or(result.verdict)));
  if (result.known_failure()) label += ", known";
  if (result.unexpected_pass() || result.stopped_running()) label += ", unexpected";
  return label;
}

std::string cause_of(const CaseResult& result) {
  if (result.stopped_running()) return "the list of known failures has it running";
  if (!result.change.empty()) {
    return fmt::format("brought on by {}: {} passes", result.change, result.passing_neighbour);
  }
  if (result.fails_like.empty()) return {};
  return fmt::format("one change from {}, which fails too", result.fails_like);
}

std::string tally_of(const DeviceResults& results) {
  std::map<std::pair<Verdict, std::string>, int> counts;
  for (const CaseResult& result : results.cases) {
    const bool known = result.known_failure();
    ++counts[{result.verdict, known ? " (known)" : ""}];
  }
  return join(counts, ", ", [](const auto& each) {
    return fmt::format("{} {}{}", each.second, to_string(each.first.first), each.first.second);
  });
}

std::string headline_of(const VerifyRun& run) {
  const std::size_t known = count_cases(run.results, &CaseResult::known_failure);
  const std::size_t fresh = count_cases(run.results, &CaseResult::new_failure) +
                            run.listing.failures.size() + run.missing.size();
  const std::size_t surprises = count_cases(run.results, &CaseResult::unexpected_pass);
  std::string text = known > 0 ? "No new failure" : "No failure";
  if (fresh > 0) text = fmt::format("{}: {}", known > 0 ? "New failures" : "Failures", fresh);
  if (status_of(run) == ExitStatus::nothing_tested) text = "No verdict";
  if (run.results.empty()) text += "; there is no OpenCL device to test";
  for (const DeviceResults& device : run.results) {
    if (!device.untested().empty())
      text += fmt::format("; device {} was not tested", device.device.index);
  }
  if (!run.gap.empty()) text += "; " + run.gap;
  if (known > 0) text += fmt::format("; known failures: {}", known);
  if (surprises > 0) text += fmt::format("; unexpected passes: {}", surprises);
  return text + ".";
}

std::string verify_summary(const VerifyRun& run) {
  std::string text;
  for (const DeviceResults& device : run.results) text += new_failures(device);
  text += drivers_text(run.listing);
  for (const std::string& entry : run.missing) text += "FAILED: " + printable_line(entry) + "\n";
  for (const DeviceResults& device : run.results) text += other_news(device);
  if (run.compares_drivers) text += changes_text(changes_within(run));
  for (const std::string& warning : run.warnings)
    text += "warning: " + printable_line(warning) + "\n";
  return text + headline_of(run) + "\n";
}

}  // namespace smallptcl::inline verify
