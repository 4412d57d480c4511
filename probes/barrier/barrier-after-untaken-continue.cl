// @rule A `continue` that no work-item takes leaves the barrier after it uniform.
// @buffer out int 2 2
// @launch probe(out) global 2 local 2
// @expect out int 2 1
kernel void probe(global int* out) {
  const uint id = get_global_id(0);
  for (uint i = 0; i < 2; i++) {
    if (id > 1) continue;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 1) out[1] = 1;
  }
}
