#include "campaign/stress/record.hpp"

#include <algorithm>

namespace smallptcl {

std::string_view Mishap::kind() const {
  if (device_lost) return "lost-device";
  if (verdict == Verdict::fail) return "mismatch";
  return verdict == Verdict::timeout ? "hang" : to_string(verdict);
}

std::string_view to_string(Recurrence recurrence) {
  if (recurrence == Recurrence::unknown) return "unknown";
  return recurrence == Recurrence::repeatable ? "repeatable" : "intermittent";
}

std::optional<double> StressRecord::settled_rate() const {
  const std::span<const Reading> all = rate.readings();
  if (all.empty()) return {};
  return median_of(
      {std::ranges::lower_bound(all, all.back().seconds / 2, {}, &Reading::seconds), all.end()});
}

Verdict StressRecord::verdict() const {
  if (!faults.empty()) return faults.front().mishap.verdict;
  if (films > 0) return Verdict::pass;
  return untested.empty() ? Verdict::inconclusive : Verdict::unsupported;
}

ExitStatus status_of(const std::vector<StressRecord>& records) {
  const auto count = [&](Verdict verdict) {
    return std::ranges::count(records, verdict, &StressRecord::verdict);
  };
  if (std::ranges::any_of(records, is_fault, &StressRecord::verdict)) {
    return ExitStatus::driver_fault;
  }
  const bool passed = count(Verdict::pass) > 0 && count(Verdict::inconclusive) == 0;
  return passed ? ExitStatus::good : ExitStatus::nothing_tested;
}

}  // namespace smallptcl
