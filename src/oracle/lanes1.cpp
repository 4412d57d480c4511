// The tracer for any processor.
#include "oracle/scalar_dialect.hpp"

#define TRACE_TILE trace_tile_scalar
#include "oracle/both_maths.hpp"
