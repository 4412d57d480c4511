// @rule A nearest sampler gives the pixel that holds the coordinate. Normalised bytes are within
// @+ 1.5 ulp, and 0 and 255 are exact.
// @image picture 2x2 rgba8 uchar 0 255 51 102, 153 204 255 0, 255 0 102 51, 204 153 0 255
// @launch probe(out, picture) global 1 local 1
// @launch normalised(out, picture) global 1 local 1
// @expect out float 0.6~1.5 0.8~1.5 1 0, 1 0 0.4~1.5 0.2~1.5, 0.8~1.5 0.6~1.5 0 1, 2 2 0 0
constant sampler_t in_pixels = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
constant sampler_t in_fractions =
    CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

kernel void probe(global float4* out, read_only image2d_t picture) {
  out[0] = read_imagef(picture, in_pixels, (int2)(1, 0));
  out[1] = read_imagef(picture, in_pixels, (float2)(0.75f, 1.25f));
  out[3] = (float4)(get_image_width(picture), get_image_height(picture), 0, 0);
}

// One kernel may not read an image with both kinds of coordinates.
kernel void normalised(global float4* out, read_only image2d_t picture) {
  out[2] = read_imagef(picture, in_fractions, (float2)(0.75f, 0.75f));
}
