// What both the bug report and the terminal's summary say, as names with plain values.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "diagnose/report/report.hpp"

namespace smallptcl::inline diagnose {

using Facts = std::vector<std::pair<std::string, std::string>>;

inline constexpr const char* weaker_evidence =
    "The expected values are another compilation's, which is weaker evidence than the oracle: that "
    "one may be wrong, or the kernel may rely on something undefined.";

std::string device_and_driver(const Device& device);
std::string verdict_text(Verdict verdict, const std::string& detail);

/// Where a film first goes wrong; none if that is not known.
Facts location_facts(const Diagnosis& diagnosis);
Facts reference_facts(const Reference& reference);
Facts reduction_facts(const Reduction& reduction);

}  // namespace smallptcl::inline diagnose
