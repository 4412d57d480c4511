// @rule A rectangular write or copy follows each buffer's own pitches.
// @buffer a uchar 1..48
// @buffer b uchar 0*36
// @copy a to b from 1x1x0 from-pitch 4x16 offset 2x0x1 pitch 6x12 size 2x2x2
// @write b offset 1x0 pitch 5 size 2x2 with uchar 91 92 93 94
// @copy a to a from 0x0 from-pitch 8 offset 4x0 pitch 8 size 4x2
// @expect a uchar 1..4 1..4 9..12 9..12 17..48
// @expect b uchar 0 91 92 0*3 93 94 0*6 6 7 0*4 10 11 0*4 22 23 0*4 26 27 0*2
kernel void unused(void) {}
