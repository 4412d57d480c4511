#include "campaign/verify.hpp"

#include <algorithm>

#include "core/interrupt.hpp"
#include "core/stopwatch.hpp"
#include "worker/health.hpp"

namespace smallptcl {
namespace {

/// Runs cases on one device for as long as it answers.
class Examiner {
 public:
  Examiner(const Device& device, double timeout, std::size_t case_count)
      : worker_(device), rig_{worker_, {timeout}, case_count} {}

  CaseResult examine(const Case& test) {
    if (interrupted()) obstacle_ = "not run: interrupted";
    if (!obstacle_.empty()) return {test.name, {.detail = obstacle_}, 0, false, true};
    const Stopwatch watch;
    CaseResult result{test.name, attempt(test)};
    if (result.failed() && obstacle_.empty())
      result.intermittent = attempt(test).verdict == Verdict::pass;
    if (!result.failed()) result.finding.source = std::string();  // only failures show theirs
    result.seconds = watch.seconds();
    return result;
  }

 private:
  Finding attempt(const Case& test) {
    Finding finding = run_case(test, rig_);
    if (!is_fault(finding.verdict)) return finding;

    // Whatever the failure has left behind in the driver must not be blamed on the next case.
    worker_.stop();
    if (finding.verdict != Verdict::fail && finding.verdict != Verdict::build_error) {
      const std::string cause = why_unhealthy(worker_, {std::max(rig_.deadline.seconds, 10.0)});
      if (!cause.empty()) {
        obstacle_ = fmt::format("not run: the device was lost at {} ({})", test.name, cause);
      }
    }
    return finding;
  }

  Worker worker_;
  Rig rig_;
  std::string obstacle_;
};

/// The index of the only trait in which two cases differ; none if there are more, or none.
std::optional<std::size_t> single_change(const CaseResult& a, const CaseResult& b) {
  const std::vector<std::string>& ours = a.finding.traits;
  const std::vector<std::string>& theirs = b.finding.traits;
  if (ours.size() != theirs.size()) return std::nullopt;
  const auto [here, there] = std::ranges::mismatch(ours, theirs);
  if (here == ours.end() || !std::equal(here + 1, ours.end(), there + 1)) return std::nullopt;
  return here - ours.begin();
}

}  // namespace

Finding run_case(const Case& test, Rig& rig) {
  Finding finding;
  try {
    test.run(rig, finding);
  } catch (const DriverError& error) {
    if (is_fault(finding.verdict) && !is_fault(error.verdict())) return finding;
    finding.verdict = error.verdict();
    finding.detail = error.what();
    finding.log += error.log();
  }
  return finding;
}

void explain_failures(std::vector<CaseResult>& results) {
  for (CaseResult& failure : results) {
    if (!failure.failed()) continue;
    for (const CaseResult& other : results) {
      const std::optional<std::size_t> trait = single_change(failure, other);
      if (!trait || other.finding.verdict != Verdict::pass) continue;
      // Tolerant math passes what would fail bit for bit, so it explains nothing.
      const std::string& theirs = other.finding.traits[*trait];
      if (theirs.starts_with("math=") && theirs != "math=exact") continue;
      failure.passing_neighbour = other.name;
      failure.change = fmt::format("{} in place of {}", failure.finding.traits[*trait], theirs);
      break;
    }
  }
  for (CaseResult& failure : results) {
    if (!failure.failed() || !failure.change.empty()) continue;
    const auto like = std::ranges::find_if(results, [&](const CaseResult& other) {
      return !other.change.empty() && other.finding.verdict == failure.finding.verdict &&
             single_change(failure, other);
    });
    if (like != results.end()) failure.fails_like = like->name;
  }
}

std::vector<DeviceResults> verify(const std::vector<Device>& devices, std::span<const Case> cases,
                                  const VerifySettings& settings) {
  std::vector<DeviceResults> results;
  for (const Device& device : devices) {
    DeviceResults& own = results.emplace_back(DeviceResults{device});
    Examiner examiner(device, settings.timeout, cases.size() * devices.size());
    for (const Case& test : cases) {
      CaseResult& result = own.cases.emplace_back(examiner.examine(test));
      result.listed = settings.known.lists(device.info, test.name);
      settings.on_result(device, result);
    }
    explain_failures(own.cases);
  }
  return results;
}

ExitStatus status_of(const std::vector<DeviceResults>& results) {
  bool tested = false;
  bool cut_short = false;
  for (const DeviceResults& device : results) {
    for (const CaseResult& result : device.cases) {
      if (result.new_failure()) return ExitStatus::driver_fault;
      tested = tested || result.failed() || result.finding.verdict == Verdict::pass;
      cut_short = cut_short || result.skipped;
    }
  }
  return tested && !cut_short ? ExitStatus::good : ExitStatus::nothing_tested;
}

}  // namespace smallptcl
