// @rule A sampler takes a coordinate, here a texel's centre, to the texel that its mode says.
// @family MODE ; WANTED
// @member clamp-to-edge ; 1 1 2 4 4
// @full-member clamp ; 0 0 2 0 0
// @full-member repeat ; 3 4 2 1 2
// @full-member mirrored-repeat ; 2 1 2 4 3
// @image picture 4x1 rgba32f float 1*4 2*4 3*4 4*4
// @buffer in float -0.375 -0.125 0.375 1.125 1.375
// @launch probe(out, in, picture, sampler normalised $MODE nearest) global 5
// @expect out float $WANTED
kernel void probe(global float* out, global const float* in, read_only image2d_t picture,
                  sampler_t sampler) {
  out[get_global_id(0)] = read_imagef(picture, sampler, (float2)(in[get_global_id(0)], 0.5f)).x;
}
