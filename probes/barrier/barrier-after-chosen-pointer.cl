// @rule A pointer that a conditional has chosen can be used in nested loops before a barrier.
// @options -cl-opt-disable
// @launch probe(out) global 1 local 1
// @expect out uint 6
kernel void probe(global uint* out) {
  const uint id = get_global_id(0);
  uint first = 1, second = 2;
  uint* chosen = id % 3 ? &first : &second;
  for (int i = 0; i < 5; i++) {
    for (int j = 0; j < 2; j++) *chosen = 6;
    break;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[0] = second;
}
