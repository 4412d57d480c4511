#include "stress/record.hpp"

#include <algorithm>

namespace smallptcl::inline stress {

std::string_view StressFault::kind() const {
  const Verdict verdict = result.verdict;
  if (device_lost) return "lost-device";
  if (verdict == Verdict::fail) return "mismatch";
  return verdict == Verdict::timeout ? "hang" : to_string(verdict);
}

std::string_view to_string(Recurrence recurrence) {
  if (recurrence == Recurrence::unknown) return "unknown";
  return recurrence == Recurrence::repeatable ? "repeatable" : "intermittent";
}

std::optional<double> StressRecord::settled_rate() const {
  if (rate.readings().empty()) return {};
  return median_of(rate.second_half());
}

Verdict StressRecord::verdict() const {
  if (!faults.empty()) return faults.front().result.verdict;
  if (untested.mandatory) return Verdict::fail;
  if (!cut_off.empty()) return Verdict::inconclusive;
  if (films > 0) return Verdict::pass;
  return untested ? Verdict::unsupported : Verdict::inconclusive;
}

ExitStatus status_of(const DeviceList& listing, const std::vector<StressRecord>& records) {
  if (!listing.failures.empty() || std::ranges::any_of(records, is_fault, &StressRecord::verdict)) {
    return ExitStatus::driver_fault;
  }
  const auto passes = std::ranges::count(records, Verdict::pass, &StressRecord::verdict);
  return passes > 0 && passes == std::ssize(records) ? ExitStatus::good
                                                     : ExitStatus::nothing_tested;
}

}  // namespace smallptcl::inline stress
