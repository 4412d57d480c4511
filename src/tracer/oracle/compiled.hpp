#pragma once

#include "scene/layout.hpp"

namespace smallptcl::inline tracer {

/// Traces a tile on the calling thread into work.pixels tallies.
using TraceTile = void(const Row* rows, const layout::Frame& frame, layout::Work work,
                       bool rounded_math, void* tallies);

/// The tracer, compiled once for each width. The wide ones exist on x86-64 alone, and may be
/// called only where the processor has their instructions.
TraceTile trace_tile_scalar, trace_tile_avx2, trace_tile_avx512;

}  // namespace smallptcl::inline tracer
