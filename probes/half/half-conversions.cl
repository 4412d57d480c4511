// @rule A conversion to or from half rounds as it is told.
// @needs fp16
// @buffer in float 2049 -2051 2.5 70000
// @launch probe(out, ints, in) global 1
// @expect out half 2048 2050 2048 -2052 -2050 -2052 65504 inf 2048 2050
// @expect ints int 2 2 3 127 1 -1
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void probe(global half* out, global int* ints, global const float* in) {
  *out++ = convert_half_rte(in[0]);
  *out++ = convert_half_rtp(in[0]);
  *out++ = convert_half_rtz(in[0]);
  *out++ = (half)in[1];
  *out++ = convert_half_rtz(in[1]);
  *out++ = convert_half_rtn(in[1]);
  *out++ = convert_half_rtz(in[3]);
  *out++ = convert_half_rte(in[3]);
  *out++ = convert_half((int)in[0]);
  *out++ = convert_half_rtp((long)in[0]);
  const half x = in[2];
  *ints++ = x;
  *ints++ = convert_int_rte(x);
  *ints++ = convert_int_rtp(x);
  *ints++ = convert_char_sat((half)in[0]);
  *ints++ = x > 2.0h;
  *ints++ = ((half2)x > 2.0h).y;
}
