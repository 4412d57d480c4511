// @rule On a float3, length is within 4.25 ulp, distance 8.5 and normalize 5; dot may be off by 5,
// @+ and cross by 3, times FLT_EPSILON times the largest operand squared. The fourth component
// @+ plays no part.
// @buffer in float 3 4 12 nan, 1 7 6 1e30
// @launch probe(out, in) global 1 local 1
// @expect out float 13~4.25 7~8.5 0.23076923076923~5 0.30769230769231~5 0.92307692307692~5
// @+ 103~11.25 -60~13.5 -6~108 17~27
kernel void probe(global float* out, global const float3* in) {
  out[0] = length(in[0]);
  out[1] = distance(in[0], in[1]);
  vstore3(normalize(in[0]), 0, out + 2);
  out[5] = dot(in[0], in[1]);
  vstore3(cross(in[0], in[1]), 0, out + 6);
}
