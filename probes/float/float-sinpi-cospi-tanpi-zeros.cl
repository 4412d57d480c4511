// @rule sinpi of an integer is a zero with its sign, cospi(n + 0.5) is +0, and tanpi
// @+ of an odd
// @+ integer is a zero of the opposite sign.
// @buffer x float 1 -1 2 -2 0.5 1.5 -0.5
// @launch probe(out, x) global 1
// @expect out float 0 -0 0 -0  0 0 0  -0 0 0 -0
kernel void probe(global float* out, global const float* x) {
  for (int i = 0; i < 4; ++i) {
    out[i] = sinpi(x[i]);
    out[7 + i] = tanpi(x[i]);
  }
  for (int i = 4; i < 7; ++i) out[i] = cospi(x[i]);
}
