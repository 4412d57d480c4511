// @rule CLK_ADDRESS_REPEAT tiles an image, and CLK_ADDRESS_MIRRORED_REPEAT flips every other tile.
// @image picture 4x1 rgba32f float 1*4 2*4 3*4 4*4
// @buffer places float 0.375 1.125 -0.375 2.875
// @launch probe(out, picture, places) global 4 local 1
// @expect out float 2 2, 1 4, 3 2, 4 4
constant sampler_t tiled = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
constant sampler_t mirrored =
    CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;

kernel void probe(global float2* out, read_only image2d_t picture, global const float* places) {
  float2 place = (float2)(places[get_global_id(0)], 0.5f);
  out[get_global_id(0)] =
      (float2)(read_imagef(picture, tiled, place).x, read_imagef(picture, mirrored, place).x);
}
