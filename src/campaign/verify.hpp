#pragma once

#include <functional>
#include <span>
#include <vector>

#include "campaign/case.hpp"
#include "campaign/known_failures.hpp"

namespace smallptcl {

/// One case on one device.
struct CaseResult {
  std::string name;
  Finding finding;
  double seconds = 0;
  bool intermittent = false;  ///< it failed, and then did not
  bool skipped = false;       ///< not run, after an interrupt or the loss of the device
  bool listed = false;        ///< among the known failures
  /// For a failure: the passing case that is one change away, and the change; or else a failing
  /// case that is one change away and has such an explanation. Empty if there is neither.
  std::string passing_neighbour, change, fails_like;

  bool failed() const { return is_fault(finding.verdict); }
  bool new_failure() const { return failed() && !listed; }
  bool unexpected_pass() const { return finding.verdict == Verdict::pass && listed; }
};

struct DeviceResults {
  Device device;
  std::vector<CaseResult> cases;  ///< in the same order on every device
};

struct VerifySettings {
  double timeout = 300;
  KnownFailures known;
  std::function<void(const Device&, const CaseResult&)> on_result = [](auto&, auto&) {};
};

/// Runs every case on every device. Once interrupted(), or once a device is lost, the cases that
/// remain are inconclusive.
std::vector<DeviceResults> verify(const std::vector<Device>& devices, std::span<const Case> cases,
                                  const VerifySettings& settings);

/// Runs a case once; a DriverError becomes its verdict.
Finding run_case(const Case& test, Rig& rig);

/// Fills in what the other cases of the device say of each failure.
void explain_failures(std::vector<CaseResult>& results);

/// A new failure is the driver's fault. Without one, a run is good only if it tested something and
/// skipped nothing.
ExitStatus status_of(const std::vector<DeviceResults>& results);

}  // namespace smallptcl
