#pragma once

#include <bitset>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "opencl/capabilities.hpp"

namespace smallptcl::inline verify {

/// A bit for each Verdict.
using Verdicts = std::bitset<verdict_count>;

/// What a list says of one case on one device.
struct Expectation {
  bool listed = false;
  Verdicts accepted;      ///< by any of its entries
  bool unsteady = false;  ///< one entry names both `pass` and another verdict

  bool accepts(Verdict verdict) const { return accepted[static_cast<std::size_t>(verdict)]; }
  /// Whether a pass is news.
  bool expects_no_pass() const {
    return !unsteady && accepted.count() > (accepts(Verdict::pass) ? 1 : 0);
  }
};

/// The verdicts that a run gave on one device, for KnownFailures::updated().
struct ObservedVerdicts {
  DeviceInfo device;
  std::vector<std::pair<std::string, Verdicts>> cases;
};

/// The list that --expect reads: on each line `driver | version | case`, each a glob, and perhaps
/// `| verdicts`.
class KnownFailures {
 public:
  KnownFailures() = default;
  /// `path` is for messages. Throws bad_input with the line and the cause.
  KnownFailures(std::string_view text, const std::string& path);

  /// The driver's glob is tried on the names of the platform and of the device.
  Expectation of(const DeviceInfo& device, std::string_view case_name) const;

  /// A warning for each entry whose glob, in lower case, does not satisfy `names_a_case`.
  std::vector<std::string> stray_entries(
      const std::function<bool(const std::string&)>& names_a_case) const;

  /// A message for each entry that requires cases to pass and matches none of the devices, and
  /// whether any such entry does match one.
  std::pair<std::vector<std::string>, bool> required_devices(
      std::span<const DeviceInfo> devices) const;

  /// The text of a list under which just these verdicts are green. It keeps this list's comments,
  /// and its lines but for the entries that name one of the run's devices and cases.
  std::string updated(std::span<const ObservedVerdicts> run) const;

 private:
  struct Line {
    std::string text, comment;
    std::string driver, version, case_name;  ///< in lower case; empty unless it is an entry
    Verdicts verdicts;

    bool matches(const DeviceInfo& device) const;
  };
  std::string path_;
  std::vector<Line> lines_;
};

}  // namespace smallptcl::inline verify
