// @rule A barrier in a function holds the group at each call.
// @buffer in uint 1..16
// @launch probe(out, in, local 64) global 16 local 16
// @expect out uint 1 4 10 20 35 56 84 120 165 220 286 364 455 560 680 816
uint running_sum(local uint* shared, uint value) {
  uint lane = get_local_id(0);
  for (uint reach = 1; reach < get_local_size(0); reach *= 2) {
    shared[lane] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane >= reach) value += shared[lane - reach];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return value;
}

kernel void probe(global uint* out, global const uint* in, local uint* shared) {
  out[get_global_id(0)] = running_sum(shared, running_sum(shared, in[get_global_id(0)]));
}
