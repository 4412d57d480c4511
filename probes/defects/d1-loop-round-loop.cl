// @rule Each work-item leaves a loop when its own condition says so.
// @buffer in uint 0 2 4 1 3 0
// @launch probe(out, in, uint 6) global 16 local 8
// @expect out uint 24 14 8 13 22 49 0 9 0 0 1 24 0 18 15 0
kernel void probe(global uint* out, global const uint* in, uint count) {
  uint id = get_global_id(0), state = id * 977 + 1, sum = 0;
  for (uint bounce = 0; bounce < count; bounce++) {
    uint nearest = ~0u;
    for (uint i = 0; i < count; i++) {
      uint distance = (state * (in[i] + 3) + i) % 101;
      if (distance < nearest) nearest = distance;
    }
    if (nearest > 14) break;
    sum += nearest + 1;
    state = state * 1664525u + 1013904223u;
  }
  out[id] = sum;
}
