// @rule Outside an RGBA image, CLK_ADDRESS_CLAMP gives zeros and CLK_ADDRESS_CLAMP_TO_EDGE the
// @+ nearest pixel.
// @image picture 2x2 rgba32f float 1 2 3 4, 5 6 7 8, 9 10 11 12, 13 14 15 16
// @buffer places int -1 0, 2 1, 1 -5, 0 2, 1 1
// @launch probe(border, edge, picture, places) global 5 local 1
// @expect border float 0*16 13 14 15 16
// @expect edge float 1 2 3 4, 13 14 15 16, 5 6 7 8, 9 10 11 12, 13 14 15 16
constant sampler_t to_border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant sampler_t to_edge =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void probe(global float4* border, global float4* edge, read_only image2d_t picture,
                  global const int2* places) {
  size_t id = get_global_id(0);
  border[id] = read_imagef(picture, to_border, places[id]);
  edge[id] = read_imagef(picture, to_edge, places[id]);
}
