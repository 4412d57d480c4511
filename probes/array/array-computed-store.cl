// @rule A store at a computed index is seen by a later load at a constant one.
// @buffer in uint 0 3 5 7
// @launch probe(out, in) global 4 local 4
// @expect out uint 99 13 15 17, 10 99 15 17, 10 13 99 17, 10 13 15 99
kernel void probe(global uint4* out, global const uint* in) {
  uint slots[8] = {10, 11, 12, 13, 14, 15, 16, 17};
  slots[in[get_global_id(0)]] = 99;
  out[get_global_id(0)] = (uint4)(slots[0], slots[3], slots[5], slots[7]);
}
