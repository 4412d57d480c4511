#pragma once

#include <string_view>

namespace smallptcl::inline worker {

inline constexpr std::string_view stack_trace_heading = "The stack at the fault:\n";

/// From now on a fault in this process prints that heading and its stack before it ends it. Only
/// where the C library can walk a stack.
void trace_faults();

}  // namespace smallptcl::inline worker
