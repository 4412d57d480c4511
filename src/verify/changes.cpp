#include "verify/changes.hpp"

#include <algorithm>
#include <map>

#include "report/devices.hpp"
#include "report/pairing.hpp"

namespace smallptcl::inline verify {
namespace {

bool has_verdict(const CaseResult* result) { return result != nullptr && result->decided(); }

std::string label_of(const CaseResult* result) {
  if (result == nullptr) return "absent";
  return fmt::format("{}{}", to_string(result->verdict),
                     result->intermittent() ? ", intermittent" : "");
}

/// Which of two runs need not have every case of the other.
struct Partial {
  bool before = false, after = false;
};

/// Either may be missing.
std::optional<CaseChange> change_of(const CaseResult* before, const CaseResult* after,
                                    Partial partial) {
  CaseChange change{.name = (after != nullptr ? after : before)->name,
                    .before = label_of(before),
                    .after = label_of(after)};
  if (after != nullptr) {
    change.detail = after->detail;
    change.diagnose_command = after->diagnose_command;
  }
  if (!has_verdict(after)) {
    if (!has_verdict(before)) return std::nullopt;
    change.kind = ChangeKind::no_longer_run;
    change.undecided = after != nullptr ? after->skipped : partial.after;
    change.worse = !before->failed() && !change.undecided;
  } else if (!after->failed()) {
    if (before == nullptr || !before->failed()) return std::nullopt;
    change.kind = ChangeKind::fixed;
    change.detail = "it was: " + before->detail;
  } else if (!has_verdict(before)) {
    // A driver that now takes on a case and gets it wrong is worse than one that declined it.
    change.kind = ChangeKind::newly_failing;
    change.worse = before != nullptr && before->verdict == Verdict::unsupported;
    change.undecided = before != nullptr ? before->skipped : partial.before;
  } else if (!before->failed()) {
    change.kind = ChangeKind::regressed;
    change.worse = true;
  } else if (before->verdict != after->verdict) {
    change.kind = ChangeKind::failing_differently;
    change.worse = after->verdict != Verdict::fail;
  } else {
    const bool other_bits = before->work == after->work && before->digest != after->digest;
    change.worse = before->intermittent() && !after->intermittent();
    change.kind =
        other_bits || change.worse ? ChangeKind::failing_differently : ChangeKind::failing_in_both;
  }
  return change;
}

DeviceChanges changes_of(const DeviceResults& before, const DeviceResults* after, Partial partial) {
  DeviceChanges changes{before.device};
  std::map<std::string, std::pair<const CaseResult*, const CaseResult*>> pairs;
  for (const CaseResult& result : before.cases) pairs[result.name].first = &result;
  if (after != nullptr) {
    changes.after = after->device;
    for (const CaseResult& result : after->cases) pairs[result.name].second = &result;
  }
  std::vector<TimeChange> builds;
  std::vector<TimeChange> runs;
  for (const auto& [name, pair] : pairs) {
    const auto [earlier, later] = pair;
    if (const auto change = change_of(earlier, later, partial)) {
      changes.cases.push_back(*change);
    } else if (has_verdict(earlier)) {
      ++changes.passing;
      if (earlier->work != later->work) continue;
      builds.push_back({"build", name, earlier->build_seconds, later->build_seconds});
      runs.push_back({"run", name, earlier->run_seconds, later->run_seconds});
    }
  }
  std::ranges::stable_sort(changes.cases, {}, &CaseChange::kind);
  changes.times = beyond_noise(builds);
  std::ranges::copy(beyond_noise(runs), std::back_inserter(changes.times));
  return changes;
}

void add_pairs(RunChanges& changes, std::span<const DeviceResults> before,
               std::span<const DeviceResults> after, Partial partial) {
  const auto devices = [](std::span<const DeviceResults> results) {
    std::vector<Device> all(results.size());
    std::ranges::transform(results, all.begin(), &DeviceResults::device);
    return all;
  };
  const auto partners = pair_devices(devices(before), devices(after));
  for (std::size_t i = 0; i < before.size(); ++i) {
    const std::optional<std::size_t> partner = partners[i];
    changes.devices.push_back(changes_of(before[i], partner ? &after[*partner] : nullptr, partial));
  }
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (std::ranges::count(partners, std::optional(i)) == 0)
      changes.notes.push_back(fmt::format("device {} has no earlier one to be compared with",
                                          device_title(after[i].device)));
  }
}

}  // namespace

RunChanges changes_between(const VerifyRun& before, const VerifyRun& after) {
  RunChanges changes;
  const bool same_share = after.shards == before.shards;
  const Partial partial{!before.shards.whole() && !same_share,
                        !after.shards.whole() && !same_share};
  add_pairs(changes, before.results, after.results, partial);
  for (const DriverFailure& failure : after.listing.failures) {
    if (std::ranges::count(before.listing.failures, failure.library, &DriverFailure::library) == 0)
      changes.broken_drivers.push_back(failure.describe());
  }
  if (partial.before) changes.notes.push_back("in the earlier report, " + before.shards.missing());
  if (partial.after) changes.notes.push_back("in the later report, " + after.shards.missing());
  if (before.effort != after.effort)
    changes.notes.emplace_back("the runs differ in effort, so one may see what the other missed");
  return changes;
}

RunChanges changes_within(const VerifyRun& run) {
  RunChanges changes;
  std::span<const DeviceResults> earlier;
  for (std::span<const DeviceResults> rest = run.results; !rest.empty();) {
    const auto end = std::ranges::find_if(rest, [&](const DeviceResults& each) {
      return each.device.driver.library != rest.front().device.driver.library;
    });
    const std::span<const DeviceResults> own(rest.begin(), end);
    if (!earlier.empty()) add_pairs(changes, earlier, own, {});
    earlier = own;
    rest = rest.subspan(own.size());
  }
  return changes;
}

ExitStatus status_of(const RunChanges& changes, bool times_count) {
  bool worse = !changes.broken_drivers.empty();
  bool undecided = false;
  bool compared = false;
  for (const DeviceChanges& device : changes.devices) {
    compared = compared || device.passing > 0;
    for (const CaseChange& change : device.cases) {
      worse = worse || change.worse;
      undecided = undecided || change.undecided;
      compared = compared || (change.kind != ChangeKind::no_longer_run &&
                              change.kind != ChangeKind::newly_failing);
    }
    for (const TimeChange& time : device.times)
      worse = worse || (times_count && time.after > time.before);
  }
  if (worse) return ExitStatus::driver_fault;
  return undecided || !compared ? ExitStatus::nothing_tested : ExitStatus::good;
}

}  // namespace smallptcl::inline verify
