// @rule sub_sat() takes nothing from the high half of a product when it subtracts 0.
// @buffer in uint 0xfffffffe
// @launch probe(out, in) global 1
// @expect out uint 0xfffffffc
kernel void probe(global uint* out, global const uint* in) {
  const uint zero = get_global_id(0);
  out[0] = sub_sat(mul_hi(0xfffffffeu, in[0]), zero);
}
