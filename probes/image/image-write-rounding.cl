// @rule A write to a normalised image saturates, and is within 0.6 of the scaled value.
// @family FORMAT ; TEXELS
// @member rgba8 ; uchar 255 64 1 255 0 0 0 191
// @member rgba16 ; ushort bits(0xffff, 65469, 65470) 16384 197 65535 0 0 7 49151
// @full-member bgra8 ; uchar 1 64 255 255 0 0 0 191
// @full-member rgba8s ; char 127 32 0 127 -32 ? 0 95
// @full-member r8 ; uchar 255 0
// @full-member rg16s ; short 32734 8192 -8192 ?
// @needs full-profile
// @image picture 2x1 $FORMAT
// @buffer in float 0.999 0.25 0.003 7, -0.25 -9 0.000104 0.75
// @launch probe(picture, in) global 2
// @expect picture $TEXELS
kernel void probe(write_only image2d_t picture, global const float4* in) {
  write_imagef(picture, (int2)(get_global_id(0), 0), in[get_global_id(0)]);
}
