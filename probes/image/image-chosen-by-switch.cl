// @rule Each case of a switch reads the image that it names.
// @image first 1x1 rgba32f float 1*4
// @image second 1x1 rgba32f float 2*4
// @image third 1x1 rgba32f float 3*4
// @buffer choices int 2 0 1 5 1 1 0 2
// @launch probe(out, choices, first, second, third) global 8 local 8
// @expect out float 3 1 2 -1 2 2 1 3
constant sampler_t nearest =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void probe(global float* out, global const int* choices, read_only image2d_t first,
                  read_only image2d_t second, read_only image2d_t third) {
  float4 texel = -1;
  switch (choices[get_global_id(0)]) {
    case 0:
      texel = read_imagef(first, nearest, (int2)(0));
      break;
    case 1:
      texel = read_imagef(second, nearest, (int2)(0));
      break;
    case 2:
      texel = read_imagef(third, nearest, (int2)(0));
      break;
  }
  out[get_global_id(0)] = texel.x;
}
