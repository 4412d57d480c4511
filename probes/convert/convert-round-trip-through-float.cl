// @rule A uint of more than 24 bits is rounded on its way through a float.
// @buffer in uint 0x9b62b1f
// @launch probe(out, in) global 1 local 1
// @expect out uint 0x9b62b20
kernel void probe(global uint* out, global const uint* in) { out[0] = (uint)(float)in[0]; }
