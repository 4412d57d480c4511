// The reports of `verify`.
#pragma once

#include <string>

#include "report/saved.hpp"
#include "verify/verify.hpp"

namespace smallptcl::inline verify {

/// The verdict with what qualifies it, such as "fail, intermittent, known".
std::string verdict_label(const CaseResult& result);

/// Which change brings a failure on, as a sentence; empty if that is not known.
std::string cause_of(const CaseResult& result);

/// Such as "52 pass, 3 fail, 2 unsupported".
std::string tally_of(const DeviceResults& results);

/// The run's outcome in one line.
std::string headline_of(const VerifyRun& run);

/// For a terminal: failures first, with their causes.
std::string verify_summary(const VerifyRun& run);

Json verify_values(const VerifyRun& run);
std::string verify_json(const VerifyRun& run);
std::string verify_junit(const VerifyRun& run);
std::string verify_html(const VerifyRun& run);

/// The reverse of verify_json(), less the films and sources. Throws bad_input.
VerifyRun read_verify(const SavedReport& report);

/// Names after a heading, wrapped to a terminal's width; empty if there are none.
std::string name_list(std::string text, const std::vector<std::string>& names);

}  // namespace smallptcl::inline verify
