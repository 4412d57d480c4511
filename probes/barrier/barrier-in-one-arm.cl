// @rule All work-items may take the arm without the barrier, and each keeps its own value.
// @launch probe(out, uint 4) global 4 local 4
// @expect out uint 0..3
kernel void probe(global uint* out, uint value) {
  const uint id = get_global_id(0);
  if (all(convert_int2((uint2)(id)))) {
    barrier(CLK_LOCAL_MEM_FENCE);
  } else {
    value = get_local_id(0);
  }
  out[id] = value;
}
