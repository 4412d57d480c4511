#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "report/shards.hpp"
#include "verify/known_failures.hpp"
#include "verify/runner.hpp"
#include "worker/device_list.hpp"

namespace smallptcl::inline verify {

/// One case on one device.
struct CaseResult : Result {
  std::string name;
  /// Whether it is held to the oracle's bits, and needs nothing optional of a device.
  bool basic = false;
  /// The choice on each axis, as "axis=choice", for telling which change brings a failure on.
  std::vector<std::string> traits;
  Expectation expectation;  ///< by the known failures

  /// For a failure: the passing case that is one change away, and the change; or else a failing
  /// case that is one change away and has such an explanation. Empty if there is neither.
  std::string passing_neighbour, change, fails_like;
  std::optional<bool> only_trails;  ///< of a wrong film: whether its radiance is right
  std::string diagnose_command;     ///< for a failure
  std::size_t position = 0;         ///< among the cases of all shards

  /// It passed or failed.
  bool decided() const { return failed() || verdict == Verdict::pass; }
  /// Its rerun failed in another way.
  bool failed_otherwise() const {
    return failed() && rerun && is_fault(*rerun) && rerun != verdict;
  }
  bool known_failure() const {
    return failed() && expectation.accepts(verdict) &&
           (!failed_otherwise() || expectation.accepts(rerun.value_or(verdict)));
  }
  /// The list wants a verdict of it, and it gave none.
  bool stopped_running() const {
    return !decided() && !skipped && expectation.listed && !expectation.accepts(verdict);
  }
  bool new_failure() const { return (failed() && !known_failure()) || stopped_running(); }
  bool unexpected_pass() const { return verdict == Verdict::pass && expectation.expects_no_pass(); }
};

struct DeviceResults {
  Device device;
  std::vector<CaseResult> cases;  ///< in the same order on every device

  /// Why the run says too little of this device to call it good; empty if it says enough.
  std::string untested() const;
};

struct VerifyRun {
  DeviceList listing;
  Effort effort = Effort::normal;
  std::vector<std::string> warnings;
  std::vector<std::string> missing;  ///< devices that the known failures require, and that are gone
  std::vector<DeviceResults> results;  ///< one for each of the listed devices
  Shards shards;
  std::string selection;  ///< of a shard: a digest of the cases that were shared out
  std::string gap;        ///< of merged or unfinished reports: what is missing from them
  bool finished = true;
  bool compares_drivers = false;  ///< each driver is set against the one before it
};

/// The detail of a case that has begun, while its run goes on.
inline constexpr std::string_view still_running =
    "not run to its end: it was running, or waiting for its rerun, when this was written";

struct VerifySettings : RunnerSettings {
  KnownFailures known;
  /// Hears of each result as it comes, from one thread at a time.
  std::function<void(const Device&, const CaseResult&)> on_result = [](auto&, auto&) {};
  /// Hears how things stand, every few seconds. Cases without a result are `skipped`.
  std::function<void(const std::vector<DeviceResults>&)> on_progress = [](auto&) {};
};

/// Runs every case on every device. Once interrupted(), or once a device is lost, the cases that
/// remain are inconclusive.
std::vector<DeviceResults> run_verify(const std::vector<Device>& devices,
                                      std::span<const Case> cases, VerifySettings settings);

/// Fills in what the other cases of the device say of each failure.
void explain_failures(std::vector<CaseResult>& results);

/// A new failure is the driver's fault, and so is a failure to list devices. Without either, a run
/// is good only if it had a device, and tested each.
ExitStatus status_of(const VerifyRun& run);

/// The verdicts for KnownFailures::updated(); none if a case or a driver was left out.
std::optional<std::vector<ObservedVerdicts>> observed_in(const VerifyRun& run);

}  // namespace smallptcl::inline verify
