// @rule A copy between images, or to or from a buffer, moves just the pixels that it names.
// @full
// @image a 3x2 rgba8ui uint 1..6
// @image b 3x3 rgba8ui uint 0*9
// @buffer run uint 0*6
// @copy a to b from 1x0 offset 0x1 size 2x2
// @copy a to run from 0x0 offset 4 size 2x2
// @copy run to b from 8 offset 2x0 size 1x3
// @expect b uint 0 0 2 2 3 4 5 6 5
// @expect run uint 0 1 2 4 5 0
kernel void unused(void) {}
