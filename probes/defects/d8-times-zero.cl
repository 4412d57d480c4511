// @rule Multiplication follows IEEE 754 for infinities and the sign of zero, unless an option
// @+ relaxes it.
// @buffer in float inf -3 3 nan
// @launch probe(out, in) global 4 local 4
// @expect out float nan -0 0 nan
kernel void probe(global float* out, global const float* in) {
  out[get_global_id(0)] = in[get_global_id(0)] * 0.0f;
}
