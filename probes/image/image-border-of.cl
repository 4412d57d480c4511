// @rule Beyond a clamped image, alpha is 0 if the format has that channel, and otherwise 1.
// @family FORMAT ; TEXEL ; INSIDE ; ALPHA
// @member r8 ; uchar 255 ; 1 0 0 1 ; 1
// @member rg32f ; float 2 3 ; 2 3 0 1 ; 1
// @full-member a8 ; uchar 255 ; 0 0 0 1 ; 0
// @full-member ra16f ; half 2 3 ; 2 0 0 3 ; 0
// @full-member bgra8 ; uchar 255 0 0 255 ; 0 0 1 1 ; 0
// @full-member argb8 ; uchar 255 255 0 0 ; 1 0 0 1 ; 0
// @full-member rgba16s ; short 32767 -32767 -32768 0 ; 1 -1 -1 0 ; 0
// @full-member intensity32f ; float 2 ; 2 2 2 2 ; 0
// @full-member luminance32f ; float 2 ; 2 2 2 1 ; 1
// @image picture 1x1 $FORMAT $TEXEL
// @launch probe(out, picture, sampler unnormalised clamp nearest) global 1
// @expect out float $INSIDE, 0 0 0 $ALPHA, 0 0 0 $ALPHA
kernel void probe(global float4* out, read_only image2d_t picture, sampler_t sampler) {
  out[0] = read_imagef(picture, sampler, (int2)(0, 0));
  out[1] = read_imagef(picture, sampler, (int2)(-1, 0));
  out[2] = read_imagef(picture, sampler, (float2)(0.5f, 1.5f));
}
