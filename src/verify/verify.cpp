#include "verify/verify.hpp"

#include <algorithm>
#include <future>
#include <mutex>

#include "compare/bitwise.hpp"
#include "util/output.hpp"
#include "verify/case_queue.hpp"
#include "verify/tracer_case.hpp"
#include "verify/tracer_spec.hpp"

namespace smallptcl::inline verify {
namespace {

/// What can be said of a case before it runs.
CaseResult describe(const Case& test, const DeviceInfo& device, const KnownFailures& known) {
  CaseResult result{{}, test.name};
  result.expectation = known.of(device, test.name);
  const auto* const tracer = std::get_if<TracerCase>(&test.what);
  if (tracer == nullptr) return result;
  const Variant variant = variant_of(*tracer, device);
  result.traits = {"scene=" + escaped_scene(tracer->scene.name),
                   fmt::format("seed={}", tracer->seed),
                   fmt::format("lights={}", to_string(tracer->scene.light_sampling))};
  for (const Axis axis : all_axes) result.traits.push_back(to_string(variant[axis]));
  result.basic = tracer->variant == "default" || tracer->variant == "baseline";
  return result;
}

/// Whether `other` passes only because it checks less.
bool hides(const CaseResult& failure, const CaseResult& other, const std::string& trait) {
  if (trait == to_string(NamedChoice("trail=off").choice) && failure.only_trails)
    return *failure.only_trails;
  return (trait.starts_with("math=") && trait != to_string(Variant()[Axis::math])) ||
         other.deciding_paths < failure.deciding_paths / 2;
}

/// The index of the only trait in which two cases differ; none if there are more, or none.
std::optional<std::size_t> single_change(const CaseResult& a, const CaseResult& b) {
  const std::vector<std::string>& ours = a.traits;
  const std::vector<std::string>& theirs = b.traits;
  if (ours.size() != theirs.size()) return std::nullopt;
  const auto [here, there] = std::ranges::mismatch(ours, theirs);
  if (here == ours.end() || !std::equal(here + 1, ours.end(), there + 1)) return std::nullopt;
  return here - ours.begin();
}

}  // namespace

void explain_failures(std::vector<CaseResult>& results) {
  for (CaseResult& failure : results) {
    if (!failure.failed()) continue;
    for (const CaseResult& other : results) {
      const std::optional<std::size_t> trait = single_change(failure, other);
      if (!trait || other.verdict != Verdict::pass) continue;
      const std::string& theirs = other.traits[*trait];
      if (hides(failure, other, theirs)) continue;
      failure.passing_neighbour = other.name;
      failure.change = fmt::format("{} in place of {}", failure.traits[*trait], theirs);
      break;
    }
  }
  for (CaseResult& failure : results) {
    if (!failure.failed() || !failure.change.empty()) continue;
    const auto like = std::ranges::find_if(results, [&](const CaseResult& other) {
      return !other.change.empty() && other.verdict == failure.verdict &&
             single_change(failure, other);
    });
    if (like != results.end()) failure.fails_like = like->name;
  }
}

std::vector<DeviceResults> run_verify(const std::vector<Device>& devices,
                                      std::span<const Case> cases, VerifySettings settings) {
  settings.case_count = cases.size() * devices.size();
  std::vector<DeviceResults> results;
  results.reserve(devices.size());
  for (const Device& device : devices) {
    DeviceResults& own = results.emplace_back(DeviceResults{device});
    for (const Case& test : cases)
      own.cases.push_back(
          {{.detail = "not run: the run is unfinished", .skipped = true}, test.name});
  }
  CaseQueue queue(cases, devices);
  std::mutex results_mutex;
  const auto check = [&](WorkerSlot& slot, std::size_t index) {
    const Device& device = devices[slot.device_number()];
    CaseResult& own = results[slot.device_number()].cases[index];
    CaseResult begun = describe(cases[index], device.info, settings.known);
    static_cast<Result&>(begun) = {.detail = std::string(still_running), .skipped = true};
    {
      const std::lock_guard lock(results_mutex);
      own = std::move(begun);
    }
    slot.check(cases[index], [&](Result result) {
      result.contents.clear();
      if (!result.failed()) result.source = std::string();  // only failures show theirs
      const std::lock_guard lock(results_mutex);
      if (!result.actual.pixels.empty())
        own.only_trails = compare_bits(result.expected, result.actual).only_trails();
      static_cast<Result&>(own) = std::move(result);
      settings.on_result(device, own);
    });
  };
  const auto next = [&](WorkerSlot& slot) { return queue.give_next(slot, check); };
  std::future<void> work =
      std::async(std::launch::async, [&] { run_on_devices(devices, settings, next); });
  for (UpdatePace pace(1);
       work.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready;) {
    pace.offer([&] {
      const std::lock_guard lock(results_mutex);
      settings.on_progress(results);
    });
  }
  work.get();
  for (DeviceResults& own : results) explain_failures(own.cases);
  return results;
}

std::string DeviceResults::untested() const {
  if (const auto cut = std::ranges::find_if(cases, &CaseResult::skipped); cut != cases.end()) {
    return fmt::format("{} of {} cases were {}", std::ranges::count_if(cases, &CaseResult::skipped),
                       cases.size(), cut->detail);
  }
  if (std::ranges::none_of(cases, &CaseResult::decided)) {
    return "no case gave a verdict: " + cases.front().detail;
  }
  const auto basic = std::ranges::find_if(cases, &CaseResult::basic);
  if (basic != cases.end() && std::ranges::none_of(cases, [&](const CaseResult& result) {
        return result.basic && result.decided();
      })) {
    return "no exact case could run: " + basic->detail;
  }
  return {};
}

ExitStatus status_of(const VerifyRun& run) {
  if (!run.listing.failures.empty() || !run.missing.empty()) return ExitStatus::driver_fault;
  bool tested = !run.results.empty() && run.gap.empty();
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
      if (result.rerun) verdicts.set(static_cast<std::size_t>(*result.rerun));
      verdicts.set(static_cast<std::size_t>(result.verdict));
      own.cases.emplace_back(result.name, verdicts);
    }
  }
  return observed;
}

}  // namespace smallptcl::inline verify
