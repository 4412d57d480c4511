// @rule Converting to bool gives 1 for all that is not zero, and a bool keeps its value in structs,
// @+ arrays and calls.
// @buffer in long 0 2 256 0x100000000
// @launch probe(out, in) global 4 local 4
// @expect out int 0 0 1 1, 1 1 0 3, 1 1 0 3, 1 1 0 3
typedef struct {
  bool hit;
  bool inside;
} Flags;

bool either(bool first, bool second) { return first | second; }

kernel void probe(global int4* out, global const long* in) {
  size_t id = get_global_id(0);
  bool whole = in[id], fraction = (float)in[id] * 0.125f, seen[4] = {false, false, false, false};
  Flags flags = {whole, !whole};
  seen[id] = either(flags.hit, fraction);
  seen[3 - id] += 2;
  out[id] = (int4)((int)whole, (int)fraction, (int)flags.inside,
                   seen[0] + seen[1] + seen[2] + seen[3] + flags.hit);
}
