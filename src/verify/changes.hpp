// What changed from one driver, or one run, to the next.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "verify/time_changes.hpp"
#include "verify/verify.hpp"

namespace smallptcl::inline verify {

enum class ChangeKind {
  regressed,
  fixed,
  failing_differently,
  no_longer_run,
  newly_failing,
  failing_in_both
};

/// As keys of JSON.
inline constexpr std::array<const char*, 6> change_kind_names{
    "regressed",     "fixed",         "failing_differently",
    "no_longer_run", "newly_failing", "failing_in_both"};

struct CaseChange {
  ChangeKind kind = ChangeKind::regressed;
  std::string name;
  std::string before, after;  ///< the verdicts, or "absent"
  std::string detail, diagnose_command;
  bool worse = false;
  bool undecided = false;  ///< one of the runs was cut short, or is only a shard
};

struct DeviceChanges {
  Device before;
  std::optional<Device> after;  ///< none if it is gone
  std::vector<CaseChange> cases;
  std::size_t passing = 0;  ///< in both
  std::vector<TimeChange> times;
};

struct RunChanges {
  std::vector<DeviceChanges> devices;
  std::vector<std::string> broken_drivers;  ///< that have begun to fail at listing their devices
  std::vector<std::string> notes;
};

/// Each device is set against the one that is most like it.
RunChanges changes_between(const VerifyRun& before, const VerifyRun& after);

/// From each driver of one run to the next.
RunChanges changes_within(const VerifyRun& run);

/// A fault if anything got worse, which a longer time does only if `times_count`. Otherwise it is
/// good unless a case is undecided, or none has a verdict in both.
ExitStatus status_of(const RunChanges& changes, bool times_count);

}  // namespace smallptcl::inline verify
