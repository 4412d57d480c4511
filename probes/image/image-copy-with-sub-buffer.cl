// @rule A sub-buffer may be copied to and from an image, as any buffer may. Every buffer with
// @+ expected values is one.
// @image given 3x2 rgba8ui uchar 1..24
// @image returned 3x2 rgba8ui uchar 0*24
// @copy given to part
// @copy part to returned
// @expect part uchar 1..24
// @expect returned uchar 1..24
kernel void unused(void) {}
