// @rule Narrow scalars are widened to int before arithmetic, and the components of vectors are not.
// @buffer in uchar 200 100
// @launch probe(out, in) global 1 local 1
// @expect out int 300 44 -100 -56 -201 1 0 51200
kernel void probe(global int* out, global const uchar* in) {
  uchar large = in[0], small = in[1];
  char negative = as_char(large);
  out[0] = large + small;
  out[1] = ((uchar2)(large) + (uchar2)(small)).y;
  out[2] = small - large;
  out[3] = negative;
  out[4] = ~large;
  out[5] = negative < small;
  out[6] = negative < (uint)small;
  out[7] = large << 8;
}
