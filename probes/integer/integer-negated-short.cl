// @rule Modulo 2^16, the negative of 0x8000 is 0x8000, which as a short is below 1.
// @buffer in uint 0xffff 5 0x8000 3
// @buffer out uint 9*4
// @launch probe(out, in) global 4
// @expect out uint 1 9 9 9
kernel void probe(global uint* out, global const uint* in) {
  const uint id = get_global_id(0);
  if (as_short((ushort) - (ushort)in[id]) < 1) return;
  out[id] = 1;
}
