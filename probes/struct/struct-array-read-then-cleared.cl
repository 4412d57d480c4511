// @rule A value that was read from a struct does not change when a loop then clears the struct.
// @buffer in uint 5 6 7 8 9
// @launch probe(out, in) global 1 local 1
// @expect out uint 5
typedef struct {
  uint list[5];
} Five;
kernel void probe(global uint* out, global const Five* in) {
  Five five = in[0];
  uint first = five.list[0];
  for (uint i = 0; i < 4; i++) five.list[i] = 0;
  out[0] = first;
}
