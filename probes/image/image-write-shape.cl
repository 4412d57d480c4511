// @rule A write, a fill and a copy each reach just their own pixel, in an image of any shape.
// @family TYPE ; SHAPE ; PLACE ; ONE ; SECOND ; LAST ; NEEDS
// @member 1d ; 6 ; 4 ; 1 ; 1 ; 5 ;
// @full-member 1d_array ; 3x2 array ; (int2)(1, 1) ; 1x1 ; 1x0 ; 2x1 ;
// @member 2d_array ; 3x1x2 array ; (int4)(1, 0, 1, 0) ; 1x1x1 ; 1x0x0 ; 2x0x1 ;
// @member 3d ; 1x3x2 ; (int4)(0, 1, 1, 0) ; 1x1x1 ; 0x1x0 ; 0x2x1 ; cl_khr_3d_image_writes
// @needs images $NEEDS
// @image picture $SHAPE rgba8ui uchar 0*24
// @fill picture offset $SECOND size $ONE with uint 1 2 3 4
// @launch probe(picture) global 1
// @copy picture to picture from $SECOND offset $LAST size $ONE
// @expect picture uchar 0*4 1 2 3 4 0*8 5 6 7 8 1 2 3 4
#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif
kernel void probe(write_only image$TYPE$_t picture) {
  write_imageui(picture, $PLACE, (uint4)(5, 6, 7, 8));
}
