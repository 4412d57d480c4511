// @rule INFINITY and HUGE_VALF are positive infinity, which is above MAXFLOAT and is what an
// @+ overflow gives.
// @buffer in float 3e38 inf
// @launch probe(values, truths, in) global 1 local 1
// @expect values float inf inf -inf 0x7f7fffff inf 3e38 nan -inf
// @expect truths int 1 1 1 1 0 1
kernel void probe(global float* values, global int* truths, global const float* in) {
  float large = in[0], endless = in[1];
  vstore4((float4)(INFINITY, HUGE_VALF, -INFINITY, MAXFLOAT), 0, values);
  vstore4((float4)(large + large, fmin(HUGE_VALF, large), endless - INFINITY, -endless * HUGE_VALF),
          1, values);
  truths[0] = large < INFINITY;
  truths[1] = endless == HUGE_VALF;
  truths[2] = endless > MAXFLOAT;
  truths[3] = isinf(large * large);
  truths[4] = isfinite(endless);
  truths[5] = endless == INFINITY;
}
