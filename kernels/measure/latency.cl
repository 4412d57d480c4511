// One work-item follows links, so that each load must wait for the one before.

// Joins a power of two of links, `spacing` words apart, in one ring that no prefetcher can guess.
kernel void link_ring(global uint* ring, uint spacing) {
  const uint link = get_global_id(0);
  ring[link * spacing] = ((link * 1664525u + 1013904223u) & (get_global_size(0) - 1)) * spacing;
}

// Goes on from where the last launch stopped, so as not to meet what that left in a cache.
#define FOUR_TIMES(x) x x x x
#define CHASE(links)                                    \
  uint at = *place;                                     \
  for (uint round = 0; round < rounds; round++) {       \
    FOUR_TIMES(FOUR_TIMES(FOUR_TIMES(at = links[at];))) \
  }                                                     \
  *place = at

kernel void chase_global(global uint* place, global const uint* ring, uint rounds) { CHASE(ring); }

kernel void chase_constant(global uint* place, constant uint* ring, uint rounds) { CHASE(ring); }

kernel void chase_local(global uint* place, global const uint* ring, uint rounds) {
  local uint copy[SMALL_RING];
  for (uint i = 0; i < SMALL_RING; i++) copy[i] = ring[i];
  CHASE(copy);
}
