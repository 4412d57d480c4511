// The kernel files that make up the oracle, after a choice of roots. Included inside a namespace.
// clang-format off
#include "kernels/axes/math/exact_angle.cl"
#include "kernels/axes/vec/struct.cl"
#include "kernels/axes/vec/algebra.cl"
#include "kernels/tracer/path.cl"
#include "kernels/axes/rays/pointer.cl"
#include "kernels/tracer/random.cl"
#include "kernels/tracer/stages.cl"
#include "kernels/tracer/tally.cl"
#include "kernels/axes/counts/runtime.cl"
#include "kernels/tracer/camera.cl"
#include "kernels/tracer/wall.cl"
#include "kernels/axes/walls/guess.cl"
#include "kernels/axes/walls/room.cl"
#include "kernels/tracer/ball.cl"
#include "kernels/axes/search/tree.cl"
#include "kernels/tracer/intersect.cl"
#include "kernels/tracer/scatter.cl"
#include "kernels/axes/materials/masked.cl"
#include "kernels/axes/lights/shapes.cl"
#include "kernels/axes/lights/sampled.cl"
#include "kernels/axes/trail/on.cl"
#include "kernels/axes/decoy/none.cl"
#include "kernels/tracer/interact.cl"

using Film = char*;
HELPER void store_tally(Film film, uint pixel, Tally tally) {
  __builtin_memcpy(film + pixel * sizeof tally, &tally, sizeof tally);
}

enum { SKIPS_MISSES = 0 };
#include "kernels/axes/loop/stream.cl"
// clang-format on

// Frame and work are copies, so that the compiler knows that no store changes them.
inline void trace_tile(Rows rows, const Frame frame, Work work, void* tallies) {
  work.slots = LANES;
  work.steps = ~0U;
  Stream stream = open_stream(&frame, &work, 0);
  while (any_lane(stream.index < work.pixels)) {
    run_stream(rows, &frame, &work, static_cast<Film>(tallies), &stream);
  }
}
