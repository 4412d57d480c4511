// @rule A double becomes a float in one rounding, and 64-bit integers and doubles convert exactly
// @+ where they can.
// @needs fp64
// @buffer in double 0x3ff0000010000001 -4503599627370497 1e19
// @launch probe(floats, wholes, doubles, in, ulong 0xfffffffffffffbff) global 1 local 1
// @expect floats float 0x3f800001 1 0x3f800001 -1
// @expect wholes long -4503599627370497 -2147483648 ulong 10000000000000000000
// @expect doubles double 0x43efffffffffffff 0x3ff0000020000000
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void probe(global float4* floats, global long* wholes, global double* doubles,
                  global const double* in, ulong large) {
  double above_tie = in[0];
  *floats = (float4)((float)above_tie, convert_float_rtz(above_tie), convert_float_rtp(above_tie),
                     convert_float_rtp(-above_tie));
  wholes[0] = (long)in[1];
  wholes[1] = convert_int_sat(in[1]);
  wholes[2] = as_long((ulong)in[2]);
  doubles[0] = (double)large;
  doubles[1] = (double)(float)above_tie;
}
