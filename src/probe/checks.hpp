// Slips of a probe's author that would otherwise be laid to a driver, or would pass on any.
#pragma once

#include <cstdint>
#include <vector>

#include "probe/probe.hpp"

namespace smallptcl::inline probe {

/// Throws bad_input for a launch of a kernel that the source does not name, or with arguments that
/// plainly do not fit it. What macros or typedefs hide is left to the driver. Adds the constant
/// memory that arguments take to the probe's needs.
void check_launches(Probe& probe);

/// Throws bad_input if a user event could keep a queue or the host waiting for ever.
void check_user_events(const Probe& probe);

/// Throws bad_input unless the steps have to change something for the probe to pass.
/// `expect_lines` has the line of each memory's @expect.
void check_expectations(const Probe& probe, const std::vector<std::uint32_t>& expect_lines);

}  // namespace smallptcl::inline probe
