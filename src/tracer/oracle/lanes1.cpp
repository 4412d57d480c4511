// The tracer for any processor.
#include "tracer/oracle/scalar_dialect.hpp"

#define TRACE_TILE trace_tile_scalar
#include "tracer/oracle/both_maths.hpp"
