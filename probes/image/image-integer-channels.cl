// @rule Channels that an integer image lacks read as 0, but alpha as 1; a write saturates.
// @family FORMAT ; T ; SUFFIX ; TEXELS ; READ ; WRITTEN
// @member r8ui ; uint ; ui ; uchar 200 7 ; 7 0 0 1 ; uchar 255 5
// @member rg16i ; int ; i ; short 1 2 -3 4 ; -3 4 0 1 ; short 32767 6 5 6
// @full-member r32i ; int ; i ; int 1 -2 ; -2 0 0 1 ; int 70000 5
// @full-member rg8i ; int ; i ; char 1 2 -3 4 ; -3 4 0 1 ; char 127 6 5 6
// @full-member rg32ui ; uint ; ui ; uint 1 2 3 4 ; 3 4 0 1 ; uint 70000 6 5 6
// @image from 2x1 $FORMAT $TEXELS
// @image to 2x1 $FORMAT
// @launch probe(out, from, to, sampler unnormalised clamp nearest) global 1
// @expect out $T $READ, 0 0 0 1
// @expect to $WRITTEN
kernel void probe(global $T$4* out, read_only image2d_t from, write_only image2d_t to,
                  sampler_t sampler) {
  out[0] = read_image$SUFFIX(from, (int2)(1, 0));
  out[1] = read_image$SUFFIX(from, sampler, (int2)(2, 0));
  write_image$SUFFIX(to, (int2)(0, 0), ($T$4)(70000, 6, 7, 8));
  write_image$SUFFIX(to, (int2)(1, 0), ($T$4)(5, 6, 7, 8));
}
