// @rule A linear filter mixes the texels round a point. Its precision is open, so this takes any
// @+ value that is nearer to the right one than to a texel's own.
// @family FORM ; TYPE ; SHAPE ; SAMPLER ; PLACE ; WANTED
// @full-member 1d ; 1d ; 8 ; unnormalised clamp-to-edge ; 1.0f ; 12.5..17.5
// @member 2d ; 2d ; 4x2 ; unnormalised clamp-to-edge ; (float2)(2, 1) ; 40..50
// @full-member 3d ; 3d ; 2x2x2 ; unnormalised clamp-to-edge ; (float4)(0.5f, 0.5f, 1, 0) ; 20..40
// @full-member border ; 2d ; 4x2 ; unnormalised clamp ; (float2)(0, 0.5f) ; 2.5..7.5
// @full-member repeat ; 2d ; 4x2 ; normalised repeat ; (float2)(1, 0.25f) ; 17.5..32.5
// @full-member mirrored ; 2d ; 4x2 ; normalised mirrored-repeat ; (float2)(1.25f, 0.25f)
// @+ ; 32.5..37.5
// @image picture $SHAPE rgba32f float 10*4 20*4 30*4 40*4 50*4 60*4 70*4 80*4
// @launch probe(out, picture, sampler $SAMPLER linear) global 1
// @expect out float $WANTED
kernel void probe(global float* out, read_only image$TYPE$_t picture, sampler_t sampler) {
  *out = read_imagef(picture, sampler, $PLACE).w;
}
