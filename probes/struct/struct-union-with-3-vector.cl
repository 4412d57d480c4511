// @rule A copy of a union holds all 16 bytes of one member, though the other is a 3-vector.
// @buffer in uint 1 2 3 4
// @launch probe(out, in) global 1 local 1
// @expect out uint 1 2 3 4
typedef union {
  int3 three;
  uint4 four;
} Both;
kernel void probe(global Both* out, global const Both* in) {
  Both both = in[0];
  out[0] = both;
}
