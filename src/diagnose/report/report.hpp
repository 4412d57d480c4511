// The reports of `diagnose`.
#pragma once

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

}  // namespace smallptcl::inline diagnose
