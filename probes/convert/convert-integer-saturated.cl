// @rule A saturated conversion gives the nearest limit for an integer that is out of range.
// @buffer in long 200 -129 70000 2147483648 -1099511627776
// @launch probe(out, in) global 5 local 1
// @expect out long 127 200 200 200 200 200 200 0xc8
// @+ -128 0 -129 0 -129 0 -129 0x0
// @+ 127 255 32767 65535 70000 70000 70000 0x11170
// @+ 127 255 32767 65535 2147483647 2147483648 2147483648 0x80000000
// @+ -128 0 -32768 0 -2147483648 0 -1099511627776 0x0
kernel void probe(global long* out, global const long* in) {
  long value = in[get_global_id(0)];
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
