#include "verify/report/changes_report.hpp"

#include <algorithm>

#include "report/devices.hpp"
#include "util/text.hpp"
#include "verify/report/report.hpp"

namespace smallptcl::inline verify {
namespace {

const char* key_of(ChangeKind kind) { return change_kind_names.at(static_cast<std::size_t>(kind)); }

std::string words_for(ChangeKind kind) {
  std::string words = key_of(kind);
  std::ranges::replace(words, '_', ' ');
  return words;
}

/// The cases of each kind that has any.
std::vector<std::span<const CaseChange>> groups_of(const DeviceChanges& device) {
  std::vector<std::span<const CaseChange>> groups;
  for (auto first = device.cases.begin(); first != device.cases.end();) {
    const auto end = std::ranges::upper_bound(device.cases, first->kind, {}, &CaseChange::kind);
    groups.emplace_back(first, end);
    first = end;
  }
  return groups;
}

std::string heading_of(const DeviceChanges& device) {
  const auto title = [](const Device& own) {
    return fmt::format("{} ({})", driver_title(own), printable_line(own.info.name));
  };
  return fmt::format("From {} to {}", title(device.before),
                     device.after ? title(*device.after) : "no such device");
}

std::string tally_of(const DeviceChanges& device) {
  std::string text;
  for (const auto group : groups_of(device))
    text += fmt::format("{} {}, ", group.size(), words_for(group[0].kind));
  return text + fmt::format("{} passing in both", device.passing);
}

std::string subject_of(const TimeChange& time) {
  return time.name.empty() ? "all cases together" : time.name;
}

std::string factor_of(const TimeChange& time) {
  return fmt::format("the {} takes {:.3g} times as long", time.stage, time.after / time.before);
}

std::string group_text(std::span<const CaseChange> group) {
  const ChangeKind kind = group[0].kind;
  std::string text = fmt::format("  {}:", words_for(kind));
  if (kind == ChangeKind::failing_in_both ||
      (kind == ChangeKind::no_longer_run && group.size() > 10)) {
    std::vector<std::string> names(group.size());
    std::ranges::transform(group, names.begin(), &CaseChange::name);
    return name_list(text, names);
  }
  text += "\n";
  for (const CaseChange& change : group) {
    text += fmt::format("    {}: {}, now {}\n", printable_line(change.name), change.before,
                        change.after);
    if (kind != ChangeKind::fixed && !change.detail.empty())
      text += fmt::format("      {}\n", printable_line(change.detail));
  }
  return text;
}

Json json_of(const CaseChange& change) {
  return {{"name", change.name},
          {"change", key_of(change.kind)},
          {"before", change.before},
          {"after", change.after},
          {"worse", change.worse},
          {"detail", change.detail},
          {"diagnose", change.diagnose_command}};
}

std::string headline_of(const RunChanges& changes, ExitStatus status) {
  std::size_t worse = changes.broken_drivers.size();
  std::size_t fixed = 0;
  std::size_t slower = 0;
  for (const DeviceChanges& device : changes.devices) {
    worse += std::ranges::count(device.cases, true, &CaseChange::worse);
    fixed += std::ranges::count(device.cases, ChangeKind::fixed, &CaseChange::kind);
    slower += std::ranges::count_if(
        device.times, [](const TimeChange& time) { return time.after > time.before; });
  }
  std::string text = worse > 0 ? fmt::format("Worse: {}", worse) : "No verdict got worse";
  if (status == ExitStatus::nothing_tested) text = "No conclusion, as cases are missing from a run";
  if (fixed > 0) text += fmt::format("; fixed: {}", fixed);
  if (slower > 0) text += fmt::format("; slower: {}", slower);
  return text + ".";
}

}  // namespace

std::string changes_text(const RunChanges& changes) {
  std::string text;
  for (const DeviceChanges& device : changes.devices) {
    text += fmt::format("{}\n  {}\n", heading_of(device), tally_of(device));
    for (const auto group : groups_of(device)) text += group_text(group);
    if (!device.times.empty()) text += "  times beyond the noise:\n";
    for (const TimeChange& time : device.times) {
      text += fmt::format("    {}: {} ({:.2f} s, now {:.2f} s)\n", printable_line(subject_of(time)),
                          factor_of(time), time.before, time.after);
    }
  }
  for (const std::string& failure : changes.broken_drivers)
    text += fmt::format("now FAILS to list its devices: {}\n", printable_line(failure));
  return text;
}

Json changes_values(const RunChanges& changes) {
  Json json;
  for (const char* key : change_kind_names) json[key] = Json::array();
  json["broken_drivers"] = changes.broken_drivers;
  json["devices"] = Json::array();
  for (const DeviceChanges& device : changes.devices) {
    Json own{{"old", report::json_of(device.before)},
             {"new", device.after ? report::json_of(*device.after) : Json()},
             {"passing_in_both", device.passing},
             {"cases", Json::array()},
             {"times", Json::array()}};
    for (const CaseChange& change : device.cases) {
      Json& names = json[key_of(change.kind)];
      if (std::count(names.begin(), names.end(), change.name) == 0) names.push_back(change.name);
      own["cases"].push_back(json_of(change));
    }
    for (const auto& [stage, name, before, after] : device.times) {
      own["times"].push_back({{"name", name.empty() ? Json() : Json(name)},
                              {"stage", stage},
                              {"old_seconds", before},
                              {"new_seconds", after}});
    }
    json["devices"].push_back(own);
  }
  return json;
}

Json changes_page_values(const RunChanges& changes) {
  Json sections = Json::array();
  for (const DeviceChanges& device : changes.devices) {
    Json section{{"heading", heading_of(device)}, {"tally", tally_of(device)}};
    for (const auto group : groups_of(device)) {
      Json lines;
      for (const CaseChange& change : group) {
        lines.push_back(json_of(change));
        lines.back()["mark"] =
            change.kind == ChangeKind::fixed ? "good" : (change.worse ? "bad" : "warning");
      }
      section["groups"].push_back({{"group", words_for(group[0].kind)},
                                   {"open", group[0].kind != ChangeKind::failing_in_both},
                                   {"lines", lines}});
    }
    Json lines;
    for (const TimeChange& time : device.times) {
      lines.push_back({{"name", subject_of(time)},
                       {"before", fmt::format("{:.2f} s", time.before)},
                       {"after", fmt::format("{:.2f} s", time.after)},
                       {"detail", factor_of(time)},
                       {"mark", time.after > time.before ? "warning" : "good"}});
    }
    if (!lines.empty())
      section["groups"].push_back(
          {{"group", "times beyond the noise"}, {"open", true}, {"lines", lines}});
    sections.push_back(section);
  }
  for (const std::string& failure : changes.broken_drivers)
    sections.push_back({{"heading", "A driver now fails to list its devices"}, {"tally", failure}});
  return sections;
}

ReportComparison compare_verify_reports(const SavedReport& before, const SavedReport& after,
                                        bool times_count) {
  std::array runs{read_verify(before), read_verify(after)};
  const bool other_tracer =
      before.json.value("tracer_version", Json()) != after.json.value("tracer_version", Json());
  for (VerifyRun& run : runs) {
    for (DeviceResults& device : run.results) {
      for (CaseResult& result : device.cases) {
        if (!other_tracer || !result.name.starts_with("tracer/")) continue;
        result.digest.clear();
        result.build_seconds = result.run_seconds = 0;
      }
    }
  }
  RunChanges changes = changes_between(runs[0], runs[1]);
  if (other_tracer) {
    changes.notes.emplace_back(
        "the tracer's version differs, so a tracer case may have changed with its kernel, and its "
        "bits and times are not compared");
  }
  const ExitStatus status = status_of(changes, times_count);
  return {status,        headline_of(changes, status), changes_text(changes),
          changes.notes, changes_values(changes),      changes_page_values(changes)};
}

}  // namespace smallptcl::inline verify
