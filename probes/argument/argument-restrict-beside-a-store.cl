// @rule A load sees the work-item's own store, though its other operand comes through `restrict`.
// @buffer in uint 8 5
// @buffer stored uint 7
// @launch probe(out, stored, in) global 1
// @expect out uint 0
kernel void probe(global uint* out, global uint* stored, global const uint* restrict in) {
  stored[0] = 0;
  out[0] = in[0] > 7 ? stored[0] : in[1];
}
