// @rule mad_sat() of unsigned vectors saturates a sum that passes 2^32 only with its last term.
// @buffer in uint 4 0 0x7fffffff 4
// @launch probe(out, in) global 4 local 4
// @expect out uint 0 0 1 1 0xffffffff*2 15 15
kernel void probe(global uint2* out, global const uint* in) {
  const uint id = get_global_id(0);
  out[id] = mad_sat((uint2)(id), (uint2)(in[id]), (uint2)(id));
}
