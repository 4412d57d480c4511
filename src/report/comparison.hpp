#pragma once

#include <string>
#include <vector>

#include "report/saved.hpp"

namespace smallptcl::inline report {

/// What came of setting one saved report against another.
struct ReportComparison {
  ExitStatus status = ExitStatus::good;
  std::string headline;
  std::string text;  ///< safe for a terminal, without the headline
  std::vector<std::string> notes;
  Json values = Json::object();  ///< with `regressed` and `fixed`
  Json sections;                 ///< for templates/changes.html
};

std::string comparison_json(const ReportComparison& comparison, const SavedReport& before,
                            const SavedReport& after);
std::string comparison_html(const ReportComparison& comparison, const SavedReport& before,
                            const SavedReport& after);

}  // namespace smallptcl::inline report
