// Each of these may be made while the run goes on.
#pragma once

#include "fuzz/fuzz.hpp"

namespace smallptcl::fuzz {

/// A finding is the driver's fault. Without one, a run is good only if each device ran a program,
/// and none had to stop.
ExitStatus status_of(const FuzzRun& run);

/// Such as "1200 programs, 410 a minute, 2 findings, 7 duplicates".
std::string tally_of(const DeviceRun& run);

std::string fuzz_summary(const FuzzRun& run);
std::string fuzz_json(const FuzzRun& run, bool finished);
std::string fuzz_junit(const FuzzRun& run);
std::string fuzz_html(const FuzzRun& run, bool finished);

}  // namespace smallptcl::fuzz
