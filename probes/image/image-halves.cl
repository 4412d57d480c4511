// @rule read_imageh and write_imageh carry halves unchanged.
// @needs fp16
// @image from 1x1 rgba16f half 1.5 -2 1000 0.1
// @image to 1x1 rgba32f
// @launch probe(from, to) global 1
// @expect to float 0.0999755859375 1000 -2 1.5
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void probe(read_only image2d_t from, write_only image2d_t to) {
  write_imageh(to, (int2)0, read_imageh(from, (int2)0).wzyx);
}
