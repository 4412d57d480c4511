// @rule A copy of a union holds all 16 bytes of one member, though the other is a 3-vector.
// @launch probe(out, uint 1 2 3 4) global 1 local 1
// @expect out uint 1 2 3 4
typedef union {
  uint3 three;
  uint four[4];
} Both;
kernel void probe(global Both* out, Both given) {
  local Both shared[8];
  shared[0] = given;
  out[0] = shared[0];
}
