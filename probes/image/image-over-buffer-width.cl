// @rule An image over a larger buffer has its own width, and the buffer's first pixels.
// @buffer pixels uint 0..63
// @image picture 10 rgba8ui over pixels
// @launch probe(out, picture) global 1
// @expect out int 10 9
kernel void probe(global int* out, read_only image1d_buffer_t picture) {
  out[0] = get_image_width(picture);
  out[1] = read_imageui(picture, 9).x;
}
