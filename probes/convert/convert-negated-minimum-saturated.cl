// @rule Modulo 2^32, the negative of 0x80000000 is INT_MIN, which saturates to an unsigned 0.
// @launch probe(out, uint 153 0x7fffffff 0x80000000) global 1 local 1
// @expect out uint 0
typedef struct {
  uint list[3];
} Three;
kernel void probe(global uint* out, Three given) {
  uint result[1] = {0};
  result[0] = convert_uint_sat(as_int(-given.list[2]));
  out[0] = result[0];
}
