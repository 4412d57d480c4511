// @rule Integer images keep all their bits from one kernel to the next, and narrow signed ones are
// @+ widened with their sign.
// @image narrow 2x1 rgba8i char -128 -1 0 127, 1 2 3 -4
// @image wide 2x1 rgba32ui
// @launch widen(wide, narrow) global 2 local 2
// @launch fetch(out, wide) global 2 local 2
// @expect out int -128 -1 0 127, 1 2 3 -4
kernel void widen(write_only image2d_t wide, read_only image2d_t narrow) {
  int2 place = (int2)(get_global_id(0), 0);
  write_imageui(wide, place, as_uint4(read_imagei(narrow, place)));
}

kernel void fetch(global uint4* out, read_only image2d_t wide) {
  out[get_global_id(0)] = read_imageui(wide, (int2)(get_global_id(0), 0));
}
