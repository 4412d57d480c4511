// @rule Work-items may part ways after a barrier, inside the branch that holds it.
// @buffer in int 7
// @launch probe(out, in) global 2 local 2
// @expect out int 7 7 0 0
kernel void probe(global int2* out, global const int* in) {
  const uint id = get_global_id(0);
  int2 value = 0;
  if (in[0]) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id) goto done;
    value = 0;
  done:;
  }
  value = id ? (int2)(0) : (int2)(in[0]);
  out[id] = value;
}
