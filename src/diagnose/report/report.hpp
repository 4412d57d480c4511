// The reports of `diagnose`.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "diagnose/diagnose.hpp"
#include "reduce/reduce.hpp"

namespace smallptcl::inline diagnose {

/// All that a folder tells.
struct BugReport {
  Diagnosis diagnosis;
  double timeout = 0;
  std::optional<Device> witness;
  Result on_witness;  ///< of the diagnosis's reproducer
  std::optional<Reduction> reduction;
  std::map<std::string, std::string> intermediate_code;  ///< of the folder's reproducer
  bool finished = true;                                  ///< or else more may be found
};

/// A bug report. Text from drivers and users stands only in code spans and blocks.
std::string diagnosis_markdown(const BugReport& bug);

/// The findings as lines of `name: value`, for a terminal.
std::string diagnosis_summary(const BugReport& bug);

/// Throws bad_input unless `folder` is empty or can be made. Leaves nothing behind.
void require_fresh_folder(const std::string& folder);

/// Writes the report and the reproducer. Once there is a reduced one, that takes its place, and the
/// first goes to unreduced/. May be called again as the reduction goes on. Throws bad_input.
void write_folder(const std::string& folder, const BugReport& bug);

/// Puts the driver's intermediate code for the folder's reproducer in ir/.
void write_intermediate_code(const std::string& folder, const BugReport& bug);

/// How far the reduction of that case has come in the folder. Its reproducer has no result yet.
/// Throws bad_input if the folder holds no such reduction.
Reduction read_reduction(const std::string& folder, const std::string& case_name);

}  // namespace smallptcl::inline diagnose
