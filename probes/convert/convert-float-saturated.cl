// @rule A saturated conversion gives the nearest limit for a float that is out of range.
// @buffer in float 300.75 -1.5 2147483648 -3e9 9223372036854775808 1e21 -inf
// @launch probe(out, in) global 7 local 1
// @expect out long 127 255 300 300 300 300 300 0x12c
// @+ -1 0 -1 0 -1 0 -1 0x0
// @+ 127 255 32767 65535 2147483647 2147483648 2147483648 0x80000000
// @+ -128 0 -32768 0 -2147483648 0 -3000000000 0x0
// @+ 127 255 32767 65535 2147483647 4294967295 9223372036854775807 0x8000000000000000
// @+ 127 255 32767 65535 2147483647 4294967295 9223372036854775807 0xffffffffffffffff
// @+ -128 0 -32768 0 -2147483648 0 -9223372036854775808 0x0
kernel void probe(global long* out, global const float* in) {
  float value = in[get_global_id(0)];
  out += 8 * get_global_id(0);
  out[0] = convert_char_sat(value);
  out[1] = convert_uchar_sat(value);
  out[2] = convert_short_sat(value);
  out[3] = convert_ushort_sat(value);
  out[4] = convert_int_sat(value);
  out[5] = convert_uint_sat(value);
  out[6] = convert_long_sat(value);
  out[7] = as_long(convert_ulong_sat(value));
}
