// @rule A fill of an image over a buffer changes only the pixels that it names.
// @buffer pixels uint 1..16
// @image picture 16 rgba8ui over pixels
// @fill picture offset 4 size 3 with uint 77 0 0 0
// @expect picture uint 1..4 77*3 8..16
kernel void unused(void) {}
