// @rule In CL_ABGR with CL_UNORM_INT_2_101010_EXT, red has the lowest ten bits and alpha the highest two.
// @needs cl_ext_image_unorm_int_2_101010
// @full
// @image picture 1x1 abgr2101010 uint 0xc00003ff
// @launch probe(out, picture) global 1
// @expect out float 1 0 0 1
kernel void probe(global float4* out, read_only image2d_t picture) {
  *out = read_imagef(picture, (int2)0);
}
