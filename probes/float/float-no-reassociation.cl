// @rule Sums are not regrouped without -cl-unsafe-math-optimizations, so a compensated sum works.
// @buffer in float 16777216 1 0.75
// @launch probe(out, in, uint 100) global 1 local 1
// @expect out float 0 1 16777216 16777316
#pragma OPENCL FP_CONTRACT OFF

kernel void probe(global float4* out, global const float* in, uint count) {
  float large = in[0], one = in[1], plain = large, sum = large, lost = 0;
  for (uint i = 0; i < count; i++) {
    plain += one;
    float term = one - lost, next = sum + term;
    lost = (next - sum) - term;
    sum = next;
  }
  *out = (float4)((large + one) - large, (in[2] + 0x1p23f) - 0x1p23f, plain, sum);
}
