// @rule An int widened to long compares with a constant as its value does.
// @buffer in int -2147483648 -7 -1 0 5 2147483647
// @launch probe(out, in) global 6 local 1
// @expect out int 1 0 0 0 1 0 0 1 1 0 0 1 1 0 0 1 1 1 1 0 1 0 0 1 1 1 1 0 1 0 0 1 0 1 1 0 0 0 0 0 0
// @+ 1 1 0 1 0 0 0
kernel void probe(global int* out, global const int* in) {
  long wide = in[get_global_id(0)];
  out += 8 * get_global_id(0);
  out[0] = wide < 3L;
  out[1] = wide >= -5L;
  out[2] = -5L < wide;
  out[3] = wide == -7L;
  out[4] = wide != 5L;
  out[5] = wide < -2147483648L;
  out[6] = wide >= 2147483648L;
  out[7] = wide <= 0L;
}
