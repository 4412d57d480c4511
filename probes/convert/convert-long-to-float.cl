// @rule A conversion from long to float rounds once, as its suffix says, and to nearest even
// @+ without one.
// @buffer in long 1099511693313 -1099511693312 1152921573326323713
// @launch probe(out, in) global 3 local 1
// @expect out float 1099511758848 1099511627776 1099511758848 1099511627776, -1099511627776
// @+ -1099511627776 -1099511627776 -1099511758848, 1152921642045800448 1152921504606846976
// @+ 1152921642045800448 1152921504606846976
kernel void probe(global float4* out, global const long* in) {
  long value = in[get_global_id(0)];
  out[get_global_id(0)] = (float4)((float)value, convert_float_rtz(value), convert_float_rtp(value),
                                   convert_float_rtn(value));
}
