#pragma once

#include "probe/value_list.hpp"

namespace smallptcl::inline probe {

/// Reads a directive of step_names, once the draft has all its programs and memory.
/// Throws bad_input for a step that OpenCL would refuse on any device.
ProbeStep read_step(Directive& directive, ProbeDraft& draft);

}  // namespace smallptcl::inline probe
