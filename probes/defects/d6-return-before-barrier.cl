// @rule Only the path that is taken counts: here every work-item reaches the barrier.
// @buffer in uint 0 2 4 1
// @launch probe(out, in, uint 4) global 8 local 8
// @expect out uint 100*4 1 4 2 0
kernel void probe(global uint* out, global const uint* in, uint count) {
  local uint shared[8];
  uint lane = get_local_id(0);
  shared[lane] = 100;
  if (lane < count) {
    if (in[lane] > 50) return;
    shared[lane] = in[lane];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = shared[7 - lane];
}
