// Joining the reports of each kind. All of these throw bad_input.
#pragma once

#include <string>
#include <vector>

#include "report/saved.hpp"

namespace smallptcl::inline merge {

/// What is missing from some reports, each in a few words.
using Gaps = std::vector<std::string>;

struct MergedReport {
  ExitStatus status = ExitStatus::good;
  std::string gap;  ///< the missing shards, and what the reports lack; empty if nothing
  std::string summary;
  Json json;
  std::string html, junit;
};

/// Puts the cases back in their order, and explains each failure by all of them.
MergedReport merge_verify(const std::vector<SavedReport>& reports, const Gaps& lacking);

/// Adds up the programs, and folds like findings.
MergedReport merge_fuzz(const std::vector<SavedReport>& reports, const Gaps& lacking);

/// Sets the devices of all runs side by side.
MergedReport merge_stress(const std::vector<SavedReport>& reports, const Gaps& lacking);

}  // namespace smallptcl::inline merge
