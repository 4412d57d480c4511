// @rule A branch that no work-item takes changes no pointer, though it holds a barrier.
// @options -cl-std=CL3.0
// @buffer least int 5
// @launch probe(out, least) global 1 local 1
// @expect out uint 0
kernel void probe(global uint* out, global int* least) {
  uint list[2] = {0};
  uint other = 0;
  uint* pointer = &list[1];
  if (get_global_id(0)) {
    atomic_min(least, INT_MAX);
    barrier(CLK_LOCAL_MEM_FENCE);
    pointer = &other;
  }
  *pointer = 1;
  out[0] = other;
}
