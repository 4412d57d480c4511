// @rule Private arrays, vectors and pointers to them keep their values across a barrier.
// @launch probe(out, uint 5) global 4x2 local 4x2
// @expect out uint 38 144 250 361 462 563 669 775
kernel void probe(global uint* out, uint count) {
  local uint shared[8];
  uint lane = get_local_id(1) * 4 + get_local_id(0), history[5];
  uint3 triple = lane * (uint3)(1, 10, 100);
  for (uint i = 0; i < count; i++) history[i] = lane * 5 + i;
  uint* chosen = history + lane % count;
  shared[lane] = *chosen;
  barrier(CLK_LOCAL_MEM_FENCE);
  *chosen += shared[7 - lane];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[lane] = history[lane % 5] + history[(lane + 1) % 5] + triple.z;
}
