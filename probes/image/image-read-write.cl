// @rule After a barrier for images, a work-item reads from an image what it has written there.
// @full
// @needs __opencl_c_read_write_images
// @image picture 4x1 r32i int 1 2 3 4
// @launch probe(picture) global 4
// @expect picture int 11 21 31 41
kernel void probe(read_write image2d_t picture) {
  const int2 place = (int2)(get_global_id(0), 0);
  write_imagei(picture, place, 10 * read_imagei(picture, place));
  work_group_barrier(CLK_IMAGE_MEM_FENCE);
  write_imagei(picture, place, read_imagei(picture, place) + 1);
}
