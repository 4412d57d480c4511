// @rule A conversion from int to float rounds once, as its suffix says, and to nearest even without
// @+ one.
// @buffer in int 16777217 16777219 -16777217 2147483647
// @launch probe(out, in) global 4 local 1
// @expect out float 16777216 16777216 16777218 16777216, 16777220 16777218 16777220 16777218,
// @+ -16777216 -16777216 -16777216 -16777218, 2147483648 2147483520 2147483648 2147483520
kernel void probe(global float4* out, global const int* in) {
  int value = in[get_global_id(0)];
  out[get_global_id(0)] = (float4)((float)value, convert_float_rtz(value), convert_float_rtp(value),
                                   convert_float_rtn(value));
}
