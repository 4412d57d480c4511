// @rule A conversion to an integer rounds as its suffix says, and toward zero without one.
// @buffer in float 0.5 1.5 2.5 -0.5 -1.5 -2.75 8388607.5 0.49999997
// @launch probe(out, in) global 8 local 8
// @expect out int 0 0 1 0, 1 2 2 1, 2 2 3 2, 0 0 0 -1, -1 -2 -1 -2, -2 -3 -2 -3, 8388607 8388608
// @+ 8388608 8388607, 0 0 1 0
kernel void probe(global int4* out, global const float* in) {
  float value = in[get_global_id(0)];
  out[get_global_id(0)] =
      (int4)((int)value, convert_int_rte(value), convert_int_rtp(value), convert_int_rtn(value));
}
