#pragma once

#include <string>
#include <vector>

#include "util/error.hpp"

namespace smallptcl::inline merge {

struct MergeRequest {
  std::vector<std::string> inputs, outputs;
  bool allow_missing = false;
};

/// Joins JSON reports of one kind, prints the summary and writes each output in the format of its
/// extension. Gives the status that one whole run would have had. Throws bad_input before it writes
/// anything.
ExitStatus merge_reports(const MergeRequest& request);

}  // namespace smallptcl::inline merge
