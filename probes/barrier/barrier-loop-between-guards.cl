// @rule Work-items beyond the data may skip the loads and stores round a loop of barriers.
// @buffer in uint 1..13
// @launch probe(out, in, uint 13) global 16 local 8
// @expect out uint 91 182 273 364 455 546 637 728 819 910 1001 1092 1183
kernel void probe(global uint* out, global const uint* in, uint count) {
  local uint tile[8];
  uint id = get_global_id(0), lane = get_local_id(0), own = 0, sum = 0;
  if (id < count) own = in[id];
  for (uint first = 0; first < count; first += 8) {
    if (first + lane < count) tile[lane] = in[first + lane];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < count) {
      for (uint i = 0; i < 8 && first + i < count; i++) sum += own * tile[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (id < count) out[id] = sum;
}
