// @rule A device with images has the image functions in every version of OpenCL C that it offers.
// @options -cl-std=CL1.2
// @image texels 2x1 rgba32ui
// @launch fill(texels) global 2 local 2
// @launch fetch(out, texels) global 2 local 2
// @expect out uint 0 1 2 3, 1 1 2 3
kernel void fill(write_only image2d_t texels) {
  write_imageui(texels, (int2)(get_global_id(0), 0), (uint4)(get_global_id(0), 1, 2, 3));
}

kernel void fetch(global uint4* out, read_only image2d_t texels) {
  out[get_global_id(0)] = read_imageui(texels, (int2)(get_global_id(0), 0));
}
