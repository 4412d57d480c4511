#pragma once

#include <string>
#include <vector>

#include "util/error.hpp"

namespace smallptcl::inline merge {

struct MergeRequest {
  std::vector<std::string> inputs, outputs;
  bool allow_missing = false;

  /// Throws bad_input if `gap` says that something is missing, unless that is allowed.
  void check_gap(const std::string& gap) const {
    if (!gap.empty() && !allow_missing)
      throw bad_input("{}; --allow-missing merges the rest, and marks that", gap);
  }
};

/// Adds films of one picture, prints the digest, and writes each output as a film or an image.
/// Throws bad_input before it writes anything.
ExitStatus merge_films(const MergeRequest& request);

/// Joins JSON reports of one kind, prints the summary and writes each output in the format of its
/// extension. Gives the status that one whole run would have had. Throws bad_input before it writes
/// anything.
ExitStatus merge_reports(const MergeRequest& request);

}  // namespace smallptcl::inline merge
