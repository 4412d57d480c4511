#include "fuzz/report/report.hpp"

#include "fuzz/generator/generate.hpp"
#include "report/devices.hpp"
#include "report/page.hpp"
#include "util/interrupt.hpp"
#include "util/text.hpp"
#include "verify/report/report.hpp"

namespace smallptcl::fuzz {
namespace {

std::string counted(std::uint64_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Why the run cannot vouch for the device, though it may have no finding; empty if it can.
std::string doubt_about(const DeviceRun& run) {
  if (!run.stop_reason().empty()) return run.stop_reason();
  if (run.abandoned > 0) return "a failure had not been followed up";
  if (run.settings.count && interrupted()) return "it was interrupted before its count";
  return run.unconfirmed >= 3 ? "several failures came and went" : "";
}

/// The run as `verify` would have it: one case for all that passed, and one for each finding.
VerifyRun as_cases(const FuzzRun& run) {
  VerifyRun cases{run.listing};
  for (const DeviceRun& own : run.devices) {
    const std::string stopped = doubt_about(own);
    const bool good = stopped.empty() && own.programs > 0;
    const Result all{.verdict = good ? Verdict::pass : Verdict::inconclusive,
                     .detail = stopped.empty() ? tally_of(own) : stopped,
                     .seconds = own.clock.seconds(),
                     .skipped = !stopped.empty()};
    cases.results.push_back({own.device, {{all, "fuzz/programs"}}});
    for (const Finding& finding : own.findings.all()) {
      const Result result{finding.verdict, finding.detail,
                          join(account_of(finding), "\n") + "\n" + finding.probe};
      cases.results.back().cases.push_back({result, "probe/" + finding.name});
    }
  }
  return cases;
}

std::string headline_of(const FuzzRun& run) {
  std::uint64_t findings = 0;
  std::uint64_t programs = 0;
  for (const DeviceRun& own : run.devices) {
    findings += own.findings.all().size();
    programs += own.programs;
  }
  const bool incomplete = findings == 0 && status_of(run) != ExitStatus::good;
  return fmt::format("{} in {}{}.", findings == 0 ? "No finding" : counted(findings, "finding"),
                     counted(programs, "program"),
                     incomplete ? ", but not everything could be tested" : "");
}

std::vector<std::string> notes_on(const DeviceRun& run) {
  std::vector<std::string> notes;
  const auto add = [&](std::uint64_t count, const char* noun, const std::string& what) {
    if (count > 0) notes.push_back(fmt::format("{} {}.", counted(count, noun), what));
  };
  add(run.steered_away, "program",
      "had the makings of a frequent finding or a hang, and went unrun");
  add(run.unsupported, "program", "needed more than the device has");
  add(run.unconfirmed, "failure",
      "did not come again, and may have been the machine's. The last was: " +
          run.last_unconfirmed());
  add(run.fixed, "earlier finding", "now passed");
  if (!doubt_about(run).empty())
    notes.push_back("The run is incomplete: " + doubt_about(run) + ".");
  return notes;
}

std::string label_of(const Finding& finding) {
  return fmt::format("{}{}, {}, {}", finding.intermittent ? "intermittent " : "",
                     to_string(finding.verdict), counted(finding.lines(), "line"),
                     counted(finding.duplicates, "duplicate"));
}

}  // namespace

ExitStatus status_of(const FuzzRun& run) { return verify::status_of(as_cases(run)); }

std::string tally_of(const DeviceRun& run) {
  const std::vector<Finding> findings = run.findings.all();
  std::uint64_t duplicates = 0;
  for (const Finding& finding : findings) duplicates += finding.duplicates;
  return fmt::format("{}, {:.0f} a minute, {}, {}", counted(run.programs, "program"),
                     60 * static_cast<double>(run.programs) / run.clock.seconds(),
                     counted(findings.size(), "finding"), counted(duplicates, "duplicate"));
}

std::string fuzz_summary(const FuzzRun& run) {
  std::string text = drivers_text(run.listing);
  for (const DeviceRun& own : run.devices) {
    text += fmt::format("device {}\n  {}\n", device_title(own.device), tally_of(own));
    for (const std::string& note : notes_on(own)) text += "  " + printable_line(note) + "\n";
    for (const Finding& finding : own.findings.all()) {
      text +=
          fmt::format("  {}: {}\n", printable_line(run.folder.file_of(finding)), label_of(finding));
      for (const std::string& sentence : account_of(finding))
        text += "    " + printable_line(sentence) + "\n";
    }
  }
  return text + headline_of(run) + "\n";
}

std::string fuzz_json(const FuzzRun& run, bool finished) {
  const FuzzSettings& settings = run.settings;
  Json report = json_report("fuzz", 1);
  report.update({{"finished", finished},
                 {"generator_version", generator_version},
                 {"seed", settings.recipe.seed},
                 {"shard", {settings.shard, settings.shards}},
                 {"programs", 0},
                 {"devices", Json::array()},
                 {"findings", Json::array()}});
  for (const DeviceRun& own : run.devices) {
    Json device = report::json_of(own.device);
    device.update({{"programs", own.programs.load()},
                   {"tracers", own.tracers.load()},
                   {"steered_away", own.steered_away.load()},
                   {"unsupported", own.unsupported.load()},
                   {"unconfirmed", own.unconfirmed.load()},
                   {"fixed", own.fixed.load()},
                   {"incomplete", doubt_about(own)},
                   {"seconds", own.clock.seconds()},
                   {"worker_seconds", static_cast<double>(own.worker_microseconds) / 1e6},
                   {"host_seconds", static_cast<double>(own.host_microseconds) / 1e6}});
    report["programs"] =
        report["programs"].get<std::uint64_t>() + device["programs"].get<std::uint64_t>();
    report["devices"].push_back(device);
    for (const Finding& finding : own.findings.all()) {
      report["findings"].push_back(json_of(finding));
      report["findings"].back()["device_index"] = own.device.index;
    }
  }
  add_drivers(report, run.listing);
  return json_text(report);
}

std::string fuzz_junit(const FuzzRun& run) { return verify_junit(as_cases(run)); }

std::string fuzz_html(const FuzzRun& run, bool finished) {
  Json page = page_values("fuzz", status_of(run), headline_of(run));
  if (!finished) page["notes"].push_back("The run had not finished when this page was written.");
  for (const DeviceRun& own : run.devices) {
    Json device{
        {"title", device_title(own.device)}, {"tally", tally_of(own)}, {"remarks", notes_on(own)}};
    for (const Finding& finding : own.findings.all()) {
      device["findings"].push_back({{"name", finding.name},
                                    {"label", label_of(finding)},
                                    {"account", account_of(finding)},
                                    {"probe", finding.probe},
                                    {"log", finding.log}});
    }
    page["devices"].push_back(device);
  }
  return fill_template("fuzz.html", run.listing, page);
}

}  // namespace smallptcl::fuzz
