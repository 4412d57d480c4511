#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "verify/case.hpp"
#include "verify/known_failures.hpp"
#include "worker/device_list.hpp"

namespace smallptcl::inline verify {

/// One case on one device.
struct CaseResult {
  std::string name;
  Finding finding;
  double seconds = 0;
  bool intermittent = false;  ///< it failed, and then did not
  /// Not run to its end: after an interrupt, the loss of the device or trouble of the machine's.
  bool skipped = false;
  bool basic = false;    ///< as in Case
  Expectation expected;  ///< by the known failures
  /// For a failure: the passing case that is one change away, and the change; or else a failing
  /// case that is one change away and has such an explanation. Empty if there is neither.
  std::string passing_neighbour, change, fails_like;

  bool failed() const { return is_fault(finding.verdict); }
  bool known_failure() const { return failed() && expected.accepts(finding.verdict); }
  /// The list wants a verdict of it, and it gave none.
  bool stopped_running() const {
    return !failed() && !skipped && finding.verdict != Verdict::pass && expected.listed &&
           !expected.accepts(finding.verdict);
  }
  bool new_failure() const { return (failed() && !known_failure()) || stopped_running(); }
  bool unexpected_pass() const {
    return finding.verdict == Verdict::pass && expected.expects_no_pass();
  }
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
  std::vector<DeviceResults> results;  ///< one for each of the survey's devices
};

struct VerifySettings {
  double timeout = 300;
  Effort effort = Effort::normal;
  KnownFailures known;
  std::function<void(const Device&, const CaseResult&)> on_result = [](auto&, auto&) {};
};

/// Runs every case on every device. Once interrupted(), or once a device is lost, the cases that
/// remain are inconclusive.
std::vector<DeviceResults> run_verify(const std::vector<Device>& devices,
                                      std::span<const Case> cases, const VerifySettings& settings);

/// Runs a case once; a DriverError becomes its verdict.
Finding run_case(const Case& test, CaseContext& context);

/// Fills in what the other cases of the device say of each failure.
void explain_failures(std::vector<CaseResult>& results);

/// A new failure is the driver's fault, and so is a failure to list devices. Without either, a run
/// is good only if it had a device, and tested each.
ExitStatus status_of(const VerifyRun& run);

/// The verdicts for KnownFailures::updated(); none if a case or a driver was left out.
std::optional<std::vector<ObservedVerdicts>> observed_in(const VerifyRun& run);

}  // namespace smallptcl::inline verify
