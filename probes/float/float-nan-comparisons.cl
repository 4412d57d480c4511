// @rule Every comparison with a NaN is false but !=, and fmin and fmax pass a NaN over.
// @buffer in float nan 2
// @launch probe(truths, values, in) global 1 local 1
// @expect truths int 0 0 0 1, 1 1 1 7
// @expect values float 2 2 2 2
kernel void probe(global int4* truths, global float4* values, global const float* in) {
  float unknown = in[0], two = in[1];
  truths[0] = (int4)(unknown < two, unknown >= two, unknown == in[0], unknown != in[0]);
  truths[1] =
      (int4)(!(unknown > two), isnan(unknown), isunordered(two, unknown), unknown <= 0 ? 5 : 7);
  values[0] =
      (float4)(fmin(unknown, two), fmin(two, unknown), fmax(unknown, two), fmax(two, unknown));
}
