#pragma once

#include <vector>

#include "tracer/variant.hpp"

namespace smallptcl::inline tracer {

/// Each variant that is one change from the baseline. Where that change alone is not legal, it
/// comes with the one other change that makes it so.
std::vector<Variant> single_changes();

/// Whether the choice takes part in pairwise_variants(). Those that many devices lack do not,
/// since each would make all the other choices beside it go untested; nor does tolerant math.
bool is_paired(const Choice& choice);

/// Whether the variant may be in pairwise_variants(). It must be legal, and must not put lanes in
/// one long launch: on a GPU that can take minutes.
bool can_pair(const Variant& variant);

/// Variants among which every such pair of choices occurs. The same on every host. Choices
/// are covered tier by tier, so one added in a higher tier renames no case in a list of known
/// failures.
std::vector<Variant> pairwise_variants();

}  // namespace smallptcl::inline tracer
