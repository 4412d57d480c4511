#pragma once

#include "merge/reports.hpp"

namespace smallptcl::inline merge {

/// Adds films of one picture, prints the digest, and writes each output as a film or an image.
/// Throws bad_input before it writes anything.
ExitStatus merge_films(const MergeRequest& request);

}  // namespace smallptcl::inline merge
