// @rule Zero has a sign, as in IEEE 754, unless -cl-no-signed-zeros is given.
// @buffer in float 0 -0
// @launch probe(out, in) global 1 local 1
// @expect out float -0 0 0 0 -0 -1
kernel void probe(global float* out, global const float* in) {
  float plus = in[0], minus = in[1];
  out[0] = -plus;
  out[1] = 0.0f - plus;
  out[2] = minus + 0.0f;
  out[3] = fabs(minus);
  out[4] = minus - plus;
  out[5] = copysign(1.0f, minus);
}
