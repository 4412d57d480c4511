#include "fuzz/report/report.hpp"

#include <filesystem>

#include "report/devices.hpp"
#include "report/page.hpp"
#include "util/text.hpp"
#include "verify/report/report.hpp"

namespace smallptcl::fuzz {
namespace {

/// The run as `verify` would have it: one case for all that passed, and one for each finding.
VerifyRun as_cases(const FuzzRecord& run) {
  VerifyRun cases{.listing = run.listing, .gap = run.gap};
  if (!run.finished && run.gap.empty()) cases.gap = "the run is unfinished";
  for (const FuzzedDevice& own : run.devices) {
    const std::string& stopped = own.incomplete;
    const bool good = stopped.empty() && own.programs > 0;
    const Result all{.verdict = good ? Verdict::pass : Verdict::inconclusive,
                     .detail = stopped.empty() ? tally_of(own) : "cut short: " + stopped,
                     .seconds = own.seconds,
                     .skipped = !stopped.empty()};
    cases.results.push_back({own.device, {{all, "fuzz/programs"}}});
    for (const Finding& finding : own.findings) {
      const Result result{finding.verdict, finding.detail,
                          join(account_of(finding), "\n") + "\n" + finding.probe};
      cases.results.back().cases.push_back({result, "probe/" + finding.name});
    }
  }
  return cases;
}

std::string headline_of(const FuzzRecord& run) {
  std::uint64_t findings = 0;
  std::uint64_t programs = 0;
  for (const FuzzedDevice& own : run.devices) {
    findings += own.findings.size();
    programs += own.programs;
  }
  const bool incomplete = findings == 0 && status_of(run) != ExitStatus::good;
  return fmt::format("{} in {}{}{}.", findings == 0 ? "No finding" : counted(findings, "finding"),
                     counted(programs, "program"),
                     incomplete ? ", but not everything could be tested" : "",
                     run.gap.empty() ? "" : "; " + run.gap);
}

std::vector<std::string> notes_on(const FuzzedDevice& run) {
  std::vector<std::string> notes;
  const auto add = [&](std::uint64_t count, const char* noun, const std::string& what) {
    if (count > 0) notes.push_back(fmt::format("{} {}.", counted(count, noun), what));
  };
  add(run.steered_away, "program",
      "had the makings of a frequent finding or a hang, and went unrun");
  add(run.unsupported, "program", "needed more than the device has");
  add(run.unconfirmed, "failure",
      "did not come again, and may have been the machine's. The last was: " + run.last_unconfirmed);
  add(run.fixed, "earlier finding", "now passed");
  if (!run.incomplete.empty()) notes.push_back("The run is incomplete: " + run.incomplete + ".");
  return notes;
}

std::string label_of(const Finding& finding) {
  return fmt::format("{}{}, {}, {}", finding.intermittent ? "intermittent " : "",
                     to_string(finding.verdict), counted(finding.lines(), "line"),
                     counted(finding.duplicates, "duplicate"));
}

}  // namespace

ExitStatus status_of(const FuzzRecord& run) { return verify::status_of(as_cases(run)); }

std::string tally_of(const FuzzedDevice& run) {
  const std::vector<Finding>& findings = run.findings;
  std::uint64_t duplicates = 0;
  for (const Finding& finding : findings) duplicates += finding.duplicates;
  return fmt::format("{}, {:.0f} a minute, {}, {}", counted(run.programs, "program"),
                     60 * static_cast<double>(run.programs) / run.seconds,
                     counted(findings.size(), "finding"), counted(duplicates, "duplicate"));
}

std::string fuzz_summary(const FuzzRecord& run) {
  std::string text = drivers_text(run.listing);
  for (const FuzzedDevice& own : run.devices) {
    text += fmt::format("device {}\n  {}\n", device_title(own.device), tally_of(own));
    for (const std::string& note : notes_on(own)) text += "  " + printable_line(note) + "\n";
    for (const Finding& finding : own.findings) {
      text += fmt::format(
          "  {}: {}\n",
          printable_line((std::filesystem::path(run.folder) / (finding.name + ".cl")).string()),
          label_of(finding));
      for (const std::string& sentence : account_of(finding))
        text += "    " + printable_line(sentence) + "\n";
    }
  }
  return text + headline_of(run) + "\n";
}

std::string fuzz_junit(const FuzzRecord& run) { return verify_junit(as_cases(run)); }

std::string fuzz_html(const FuzzRecord& run) {
  Json page = page_values("fuzz", status_of(run), headline_of(run));
  if (!run.finished)
    page["notes"].push_back("The run had not finished when this page was written.");
  for (const FuzzedDevice& own : run.devices) {
    Json device{
        {"title", device_title(own.device)}, {"tally", tally_of(own)}, {"remarks", notes_on(own)}};
    for (const Finding& finding : own.findings) {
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
