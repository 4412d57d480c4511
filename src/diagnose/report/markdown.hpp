// A diagnosis in words.
#pragma once

#include <optional>
#include <string>
#include <vector>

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

}  // namespace smallptcl::inline diagnose
