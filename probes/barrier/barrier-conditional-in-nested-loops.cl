// @rule A barrier may stand under conditions and in loops, if the whole group takes the same path.
// @launch probe(out, uint 3) global 16 local 8
// @expect out uint 268 274 272 278 268 274 272 278 243 274 281 288 279 246 253 252
kernel void probe(global uint* out, uint rounds) {
  local uint shared[8];
  uint lane = get_local_id(0), value = get_global_id(0);
  for (uint outer = 0; outer < rounds; outer++) {
    for (uint inner = 0; inner < outer + 2; inner++) {
      if ((outer + inner + get_group_id(0)) % 2) {
        shared[lane] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        value += shared[(lane + inner + 1) % 8];
        barrier(CLK_LOCAL_MEM_FENCE);
      } else {
        value += lane;
      }
    }
  }
  out[get_global_id(0)] = value;
}
