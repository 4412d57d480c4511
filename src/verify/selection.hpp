#pragma once

#include <string>
#include <vector>

#include "verify/case.hpp"

namespace smallptcl::inline verify {

/// The cases that a run is asked for.
struct Selection {
  bool full = false;
  std::vector<std::string> filters, probe_folders;
  std::size_t shard = 1, shards = 1;
};

/// In a fixed order. A filter that spells out a tracer case brings it in, whether it is listed or
/// not. Throws bad_input, or Error (nothing tested) if a filter or the shard leaves none.
std::vector<Case> select_cases(Selection selection);

/// The same for all shards of one run, and another if they share out other cases.
std::string digest_of(Selection selection);

/// The names of all listed cases, those of `--full` and of the folders too.
std::vector<std::string> case_names(const std::vector<std::string>& probe_folders);

/// A tracer case or a probe by its name. Throws bad_input.
Case find_case(const std::string& name, const std::vector<std::string>& probe_folders);

}  // namespace smallptcl::inline verify
