// @rule A sub-buffer is a buffer, so an image may lie over it.
// @buffer pixels uint 0*4
// @image picture 4 rgba8ui over pixels
// @launch probe(picture) global 4
// @expect pixels uint 1..4
kernel void probe(write_only image1d_buffer_t picture) {
  write_imageui(picture, (int)get_global_id(0), (uint4)(get_global_id(0) + 1, 0, 0, 0));
}
