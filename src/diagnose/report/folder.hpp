#pragma once

#include <string>

#include "diagnose/report/markdown.hpp"

namespace smallptcl::inline diagnose {

/// Throws bad_input unless `folder` is empty or can be made. Leaves nothing behind.
void require_fresh_folder(const std::string& folder);

/// Writes the report and the reproducer. Once there is a reduced one, that takes its place, and the
/// first goes to unreduced/. May be called again as the reduction goes on. Throws bad_input.
void write_folder(const std::string& folder, const BugReport& bug);

}  // namespace smallptcl::inline diagnose
