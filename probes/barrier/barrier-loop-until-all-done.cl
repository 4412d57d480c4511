// @rule A group may leave a loop of barriers together, on a value read from local memory.
// @launch probe(out) global 16 local 8
// @expect out uint 0 16 1 16 7 16 2 16 5 16 8 16 16 16 3 16 19 19 6 19 14 19 9 19 9 19 17 19 17 19
// @+ 4 19
kernel void probe(global uint2* out) {
  local uint busy;
  uint value = get_global_id(0) + 1, steps = 0, rounds = 0;
  for (; rounds < 100; rounds++) {
    if (get_local_id(0) == 0) busy = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (value != 1) {
      value = value % 2 ? 3 * value + 1 : value / 2;
      steps++;
      atomic_inc(&busy);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    uint working = busy;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (working == 0) break;
  }
  out[get_global_id(0)] = (uint2)(steps, rounds);
}
