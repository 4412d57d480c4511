#include "fuzz/investigator.hpp"

#include <algorithm>

#include "diagnose/diagnose.hpp"
#include "probe/judge.hpp"
#include "triage/site.hpp"

namespace smallptcl::fuzz {
namespace {

/// The most of a worker's time that goes on reducing what is likely to be known.
constexpr double share_for_duplicates = 0.3;

std::string first_wrong_buffer(const Probe& probe, const Result& result) {
  const std::vector<std::string> names = wrong_buffers(probe, result);
  return names.empty() ? "" : names.front();
}

}  // namespace

std::vector<std::string> wrong_buffers(const Probe& probe, const Result& result) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < result.contents.size(); ++i) {
    const ProbeMemory& memory = probe.memory[i];
    if (!judge_memory(memory.name, memory.expected, result.contents[i], 0).empty())
      names.push_back(memory.name);
  }
  return names;
}

Finding Investigator::describe(const Subject& subject, const Result& result) const {
  Finding finding{.name = run_.name_for(subject.number) + (subject.count > 1 ? "-batch" : ""),
                  .device = run_.identity,
                  .replay = run_.replay_command(subject.number, subject.count),
                  .first = subject.number,
                  .count = subject.count,
                  .run = run_.progress_key(),
                  .probe = subject.probe,
                  .verdict = result.verdict,
                  .detail = result.detail,
                  .log = result.log.substr(result.log.size() -
                                           std::min<std::size_t>(result.log.size(), 16'384)),
                  .site = site_of(result),
                  .frames = top_frames(result.log),
                  .constructs = subject.constructs,
                  .found_after = run_.clock.seconds()};
  run_.known_defects.identify(finding);
  return finding;
}

void Investigator::save_hang(const Subject& subject, const GpuHang& hang) {
  if (!run_.note_gpu_hang()) return run_.note_unconfirmed("a timeout behind another kernel's hang");
  Finding finding = describe({subject.number, subject.count, hang.probe}, hang.result);
  finding.name = run_.name_for(subject.number) + "-hang";
  finding.hung_gpu = true;
  run_.findings.put(std::move(finding));
}

/// A timeout or an error may be a busy machine's, but a wrong value or a crash is evidence even
/// once.
bool Investigator::confirm(Finding& finding, bool first_time) {
  const bool others_may_cause = finding.verdict == Verdict::timeout ||
                                (finding.verdict == Verdict::api_error && run_.is_gpu());
  const Result again = runner_.confirm(finding.probe, first_time && others_may_cause);
  if (again.verdict == finding.verdict) finding.detail = again.detail;
  finding.intermittent = !again.failed() || again.intermittent();
  if (finding.intermittent) {
    finding.cures.clear();  // it may have passed with them by chance
    run_.known_defects.identify(finding);
  }
  return !finding.intermittent || finding.verdict == Verdict::fail ||
         finding.verdict == Verdict::crash;
}

bool Investigator::save(Finding& finding) {
  if (confirm(finding, true)) return run_.findings.put(finding);
  run_.note_unconfirmed(finding.detail);
  return false;
}

void Investigator::investigate(const Subject& subject, const Result& result) {
  Finding finding = describe(subject, result);

  Findings& findings = run_.findings;
  const std::optional<Finding> earlier = findings.named(finding.name);
  if (earlier ? earlier->reduced : findings.fold(finding)) return;
  finding.cures = runner_.cures_of(finding.probe);

  // Each step of reducing a failure that ends its process starts another, and on a GPU that holds
  // up all workers. So one such is confirmed at a time, and one likely duplicate reduced.
  const bool ends_process = !is_contained(finding.verdict);
  std::unique_lock confirming(run_.confirming, std::defer_lock);
  std::unique_lock reducing(run_.reducing_duplicate, std::defer_lock);
  if (ends_process) confirming.lock();
  const std::optional<Finding> original =
      earlier ? std::nullopt : findings.likely_original(finding);
  if (original && (seconds_on_duplicates_ > share_for_duplicates * run_.clock.seconds() ||
                   (ends_process && (!original->reduced || !reducing.try_lock())))) {
    return findings.count_duplicate(original->name, finding);
  }
  if (!original && !save(finding)) return;
  confirming = {};
  if (finding.intermittent && !runner_.run(own_probe(subject.probe)).failed()) {
    finding.reduced = true;  // no step could be told from chance
    findings.put(finding);
    return;
  }
  const Stopwatch watch;
  Finding small = reduce(subject, result, finding, !original);
  if (original) seconds_on_duplicates_ += watch.seconds();
  if (original && !small.minimal && run_.is_over())
    return findings.count_duplicate(original->name, small);
  if (original && findings.fold(small)) return;
  // The process that the steps shared may have had a part in the failure. If so, the whole program
  // stands.
  if (confirm(small, original.has_value()) && (!small.intermittent || finding.intermittent)) {
    findings.put(small);
  } else if (!original || save(finding)) {
    finding.reduced = true;
    findings.put(finding);
  }
}

Finding Investigator::reduce(const Subject& subject, const Result& result, const Finding& finding,
                             bool saved) {
  const Stopwatch watch;

  Result last = result;
  const auto run = [&](const std::string& text) -> std::optional<std::string> {
    const Probe probe = own_probe(text);
    const Result smaller = runner_.run(probe, 0.2);
    if (!fail_the_same_way(smaller, result)) return std::nullopt;
    last = smaller;
    return first_wrong_buffer(probe, smaller);
  };
  const auto spent = [&] {
    return (!saved && run_.is_over()) || watch.seconds() > run_.settings.reduce_seconds;
  };
  const Subject least =
      subject.reduce(first_wrong_buffer(own_probe(subject.probe), result), {run, spent});

  Finding small = describe(least, last);
  small.name = finding.name;
  small.found_after = finding.found_after;
  small.reduced = true;
  small.minimal = !spent();
  small.reduce_seconds = watch.seconds();
  small.cures = runner_.cures_of(least.probe);
  run_.known_defects.identify(small);
  return small;
}

}  // namespace smallptcl::fuzz
