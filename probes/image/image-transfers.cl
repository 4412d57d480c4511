// @rule Writes from the host and copies to and from buffers move an image's bytes row by row, in
// @+ the queue's order.
// @buffer given uchar 1..24
// @image picture 3x2 rgba8ui
// @copy given to picture
// @write picture offset 1x0 size 1x2 with uchar 101..108
// @buffer staged uchar ?*24
// @copy picture to staged
// @copy staged to copied
// @launch probe(out, picture) global 1 local 1
// @expect copied uchar 1..4 101..104 9..16 105..108 21..24
// @expect out uint 105..108
kernel void probe(global uint4* out, read_only image2d_t picture) {
  *out = read_imageui(picture, (int2)(1, 1));
}
