#pragma once

#include "fuzz/report/record.hpp"

namespace smallptcl::fuzz {

/// A finding is the driver's fault. Without one, a run is good only if each device ran a program,
/// and none had to stop.
ExitStatus status_of(const FuzzRecord& run);

/// Such as "1200 programs, 410 a minute, 2 findings, 7 duplicates".
std::string tally_of(const FuzzedDevice& run);

std::string fuzz_summary(const FuzzRecord& run);
std::string fuzz_junit(const FuzzRecord& run);
std::string fuzz_html(const FuzzRecord& run);

}  // namespace smallptcl::fuzz
