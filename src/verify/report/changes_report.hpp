// What changed, for the reports of `verify` and `compare`.
#pragma once

#include <string>

#include "report/comparison.hpp"
#include "verify/changes.hpp"

namespace smallptcl::inline verify {

/// Safe for a terminal.
std::string changes_text(const RunChanges& changes);

/// A list of names for each kind of change, and the details under `devices`.
Json changes_values(const RunChanges& changes);

/// For templates/changes.html.
Json changes_page_values(const RunChanges& changes);

/// Of two reports of `verify`. Throws bad_input.
ReportComparison compare_verify_reports(const SavedReport& before, const SavedReport& after,
                                        bool times_count);

}  // namespace smallptcl::inline verify
