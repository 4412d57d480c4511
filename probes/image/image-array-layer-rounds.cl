// @rule A layer's index is rounded to the nearest, and is never normalised.
// @image picture 1x4 array rgba32f float 1*4 2*4 3*4 4*4
// @buffer in float 0.4 0.6 2.4 2.9 -3 9
// @launch probe(out, in, picture, sampler normalised repeat nearest) global 6
// @expect out float 1 2 3 4 1 4
kernel void probe(global float* out, global const float* in, read_only image1d_array_t picture,
                  sampler_t sampler) {
  out[get_global_id(0)] = read_imagef(picture, sampler, (float2)(0.5f, in[get_global_id(0)])).x;
}
