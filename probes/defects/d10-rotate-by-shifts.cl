// @rule Shifts and | are core operators, whatever instruction an optimiser makes of them.
// @buffer words uint 0x12345678 0x80000001 0xdeadbeef 0xf
// @buffer turns uint 4 1 0 31
// @launch probe(out, words, turns) global 4 local 4
// @expect out uint 0x81234567 0xc0000000 0xdeadbeef 0x1e
kernel void probe(global uint* out, global const uint* words, global const uint* turns) {
  size_t id = get_global_id(0);
  uint word = words[id], turn = turns[id];
  out[id] = (word >> turn) | (word << (-turn & 31));
}
