// @rule An image of any shape is read at, and tells, its own sizes; a layer's index is clamped.
// @family TYPE ; SHAPE ; PLACE ; BEYOND ; SIZES ; WANTED
// @member 1d ; 6 ; 4 ; 9 ; 0 ; 19 23 600
// @member 1d_array ; 3x2 array ; (int2)(1, 1) ; (int2)(-1, 5) ; get_image_array_size(picture) ; 19
// @+ 15 302
// @member 2d_array ; 3x1x2 array ; (int4)(1, 0, 1, 0) ; (int4)(7, 7, -1, 0) ;
// @+ 10 * get_image_height(picture) + get_image_array_size(picture) ; 19 11 312
// @member 3d ; 1x3x2 ; (int4)(0, 1, 1, 0) ; (int4)(4, -1, 2, 0) ;
// @+ 10 * get_image_dim(picture).y + get_image_depth(picture) ; 19 15 132
// @image picture $SHAPE rgba16ui ushort 0..23
// @launch probe(out, picture, sampler unnormalised clamp-to-edge nearest) global 1
// @expect out uint $WANTED
kernel void probe(global uint* out, read_only image$TYPE$_t picture, sampler_t sampler) {
  out[0] = read_imageui(picture, $PLACE).w;
  out[1] = read_imageui(picture, sampler, $BEYOND).w;
  out[2] = 100 * get_image_width(picture) + $SIZES;
}
