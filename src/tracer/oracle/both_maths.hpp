// Compiles the tracer with each kind of roots, in the dialect that is already defined.
#pragma once

namespace smallptcl::inline tracer {
namespace {

#include "kernels/axes/math/fused.cl"

namespace exact {
#include "kernels/axes/math/exact_roots.cl"
#include "tracer/oracle/tracer.inc"
}  // namespace exact

namespace rounded {
#include "kernels/axes/math/rounded_roots.cl"
#include "tracer/oracle/tracer.inc"  // NOLINT(readability-duplicate-include)
}  // namespace rounded

}  // namespace

void TRACE_TILE(const Row* rows, const layout::Frame& frame, layout::Work work, bool rounded_math,
                void* tallies) {
  (rounded_math ? rounded::trace_tile : exact::trace_tile)(rows, frame, work, tallies);
}

}  // namespace smallptcl::inline tracer
