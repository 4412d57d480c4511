// @rule Dot products of bytes widen first, and their accumulating forms saturate.
// @needs cl_khr_integer_dot_product __opencl_c_integer_dot_product_input_4x8bit
// @+ __opencl_c_integer_dot_product_input_4x8bit_packed
// @launch probe(out, uint 0x80ff0201, uint 0xfe80c803) global 1
// @expect out int 65555 275 -33005 -32237 65555 275 -33005 -32237
// @+ uint 0xffffffff int 0x7fffffff 0x80000000 -32227
kernel void probe(global int* out, uint a, uint b) {
  *out++ = dot(as_uchar4(a), as_uchar4(b));
  *out++ = dot(as_char4(a), as_char4(b));
  *out++ = dot(as_uchar4(a), as_char4(b));
  *out++ = dot(as_char4(a), as_uchar4(b));
  *out++ = dot_4x8packed_uu_uint(a, b);
  *out++ = dot_4x8packed_ss_int(a, b);
  *out++ = dot_4x8packed_us_int(a, b);
  *out++ = dot_4x8packed_su_int(a, b);
  *out++ = dot_acc_sat(as_uchar4(a), as_uchar4(b), 0xffffff00u);
  *out++ = dot_acc_sat_4x8packed_ss_int(a, b, INT_MAX - 5);
  *out++ = dot_acc_sat(as_uchar4(a), as_char4(b), INT_MIN + 5);
  *out++ = dot_acc_sat_4x8packed_su_int(a, b, 10);
}
