// @rule CLK_GLOBAL_MEM_FENCE shows a group its own writes to global memory.
// @buffer cells uint 0..15
// @launch probe(cells, uint 3) global 16 local 8
// @expect cells uint 303 304 305 306 307 300 301 302 311 312 313 314 315 308 309 310
kernel void probe(global uint* cells, uint rounds) {
  global uint* ring = cells + 8 * get_group_id(0);
  uint lane = get_local_id(0);
  for (uint round = 0; round < rounds; round++) {
    uint next = ring[(lane + 1) % 8];
    barrier(CLK_GLOBAL_MEM_FENCE);
    ring[lane] = next + 100;
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}
