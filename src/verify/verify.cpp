#include "verify/verify.hpp"

#include <algorithm>

#include "util/interrupt.hpp"
#include "util/stopwatch.hpp"
#include "worker/health.hpp"

namespace smallptcl::inline verify {
namespace {

/// Runs cases on one device for as long as it answers.
class DeviceRunner {
 public:
  DeviceRunner(const Device& device, const VerifySettings& settings, std::size_t case_count)
      : worker_(device), context_{worker_, {settings.timeout}, case_count, settings.effort} {}

  CaseResult examine(const Case& test) {
    if (interrupted()) obstacle_ = "not run: interrupted";
    if (!obstacle_.empty()) return {test.name, {.detail = obstacle_}, 0, false, true};
    const Stopwatch watch;
    CaseResult result{test.name};
    try {
      result.finding = attempt(test);
      if (result.failed() && obstacle_.empty()) {
        result.intermittent = attempt(test).verdict == Verdict::pass;
      }
    } catch (const HostError& error) {
      result.skipped = !result.failed();
      if (result.skipped) result.finding.detail = fmt::format("not run: {}", error.what());
    }
    if (!result.failed()) result.finding.source = std::string();  // only failures show theirs
    result.seconds = watch.seconds();
    return result;
  }

 private:
  Finding attempt(const Case& test) {
    Finding finding = run_case(test, context_);
    if (!is_fault(finding.verdict)) return finding;

    // Whatever the failure has left behind in the driver must not be blamed on the next case.
    worker_.stop();
    if (finding.verdict != Verdict::fail && finding.verdict != Verdict::build_error) {
      const std::string cause = why_unhealthy(worker_, {std::max(context_.deadline.seconds, 10.0)});
      if (!cause.empty()) {
        obstacle_ = fmt::format("not run: the device was lost at {} ({})", test.name, cause);
      }
    }
    return finding;
  }

  Worker worker_;
  CaseContext context_;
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

Finding run_case(const Case& test, CaseContext& context) {
  Finding finding;
  try {
    test.run(context, finding);
  } catch (const DriverError& error) {
    if (is_fault(finding.verdict) && !is_fault(error.verdict())) return finding;
    finding.verdict = error.verdict();
    finding.detail = error.what();
    finding.log += error.log();
  } catch (const HostError&) {
    if (!is_fault(finding.verdict)) throw;
  }
  return finding;
}

void explain_failures(std::vector<CaseResult>& results) {
  for (CaseResult& failure : results) {
    if (!failure.failed()) continue;
    for (const CaseResult& other : results) {
      const std::optional<std::size_t> trait = single_change(failure, other);
      if (!trait || other.finding.verdict != Verdict::pass) continue;
      // A case that checks less only hides the fault.
      const std::string& theirs = other.finding.traits[*trait];
      if ((theirs.starts_with("math=") && theirs != "math=exact") ||
          (theirs == "trail=off" && failure.finding.only_trails) ||
          other.finding.deciding_paths < failure.finding.deciding_paths / 2) {
        continue;
      }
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

std::vector<DeviceResults> run_verify(const std::vector<Device>& devices,
                                      std::span<const Case> cases, const VerifySettings& settings) {
  std::vector<DeviceResults> results;
  for (const Device& device : devices) {
    DeviceResults& own = results.emplace_back(DeviceResults{device});
    DeviceRunner runner(device, settings, cases.size() * devices.size());
    for (const Case& test : cases) {
      CaseResult& result = own.cases.emplace_back(runner.examine(test));
      result.basic = test.basic;
      result.expected = settings.known.of(device.info, test.name);
      settings.on_result(device, result);
    }
    explain_failures(own.cases);
  }
  return results;
}

std::string DeviceResults::untested() const {
  const auto ran = [](const CaseResult& result) {
    return result.failed() || result.finding.verdict == Verdict::pass;
  };
  if (const auto cut = std::ranges::find_if(cases, &CaseResult::skipped); cut != cases.end()) {
    return fmt::format("{} of {} cases were {}", std::ranges::count_if(cases, &CaseResult::skipped),
                       cases.size(), cut->finding.detail);
  }
  if (std::ranges::none_of(cases, ran)) {
    return "no case gave a verdict: " + cases.front().finding.detail;
  }
  const auto basic = std::ranges::find_if(cases, &CaseResult::basic);
  if (basic != cases.end() && std::ranges::none_of(cases, [&](const CaseResult& result) {
        return result.basic && ran(result);
      })) {
    return "no exact case could run: " + basic->finding.detail;
  }
  return {};
}

ExitStatus status_of(const VerifyRun& run) {
  if (!run.listing.failures.empty()) return ExitStatus::driver_fault;
  bool tested = !run.results.empty();
  for (const DeviceResults& device : run.results) {
    if (std::ranges::any_of(device.cases, &CaseResult::new_failure))
      return ExitStatus::driver_fault;
    tested = tested && device.untested().empty();
  }
  return tested ? ExitStatus::good : ExitStatus::nothing_tested;
}

std::optional<std::vector<ObservedVerdicts>> observed_in(const VerifyRun& run) {
  if (run.results.empty() || !run.listing.failures.empty()) return std::nullopt;
  std::vector<ObservedVerdicts> observed;
  for (const DeviceResults& device : run.results) {
    ObservedVerdicts& own = observed.emplace_back(ObservedVerdicts{device.device.info});
    for (const CaseResult& result : device.cases) {
      if (result.skipped) return std::nullopt;
      Verdicts verdicts;
      verdicts[static_cast<std::size_t>(Verdict::pass)] = result.intermittent;
      verdicts.set(static_cast<std::size_t>(result.finding.verdict));
      own.cases.emplace_back(result.name, verdicts);
    }
  }
  return observed;
}

}  // namespace smallptcl::inline verify
