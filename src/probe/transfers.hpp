#pragma once

#include "probe/directive.hpp"
#include "probe/probe.hpp"

namespace smallptcl::inline probe {

/// Gives a write, a fill or a copy the size and the offsets that it leaves out. Throws bad_input
/// for one that OpenCL does not allow, so that no driver is blamed for refusing it.
void complete_transfer(const Directive& directive, const Probe& probe, ProbeStep& step);

}  // namespace smallptcl::inline probe
