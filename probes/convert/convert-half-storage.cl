// @rule vstore_half rounds to nearest even unless told otherwise, and vload_half is exact; neither
// @+ needs cl_khr_fp16.
// @buffer in float 1.00048828125 1.00146484375 -65504 1e6
// @buffer given ushort 0x3555 0xc000 0x7bff 0x7c00
// @launch probe(halves, floats, in, given) global 4 local 4
// @expect halves ushort 0x3c00 0x3c02 0xfbff 0x7c00, 0x3c00 0x3c01 0xfbff 0x7bff
// @expect floats float 0.333251953125 -2 65504 inf
kernel void probe(global half* halves, global float* floats, global const float* in,
                  global const half* given) {
  size_t id = get_global_id(0);
  vstore_half(in[id], id, halves);
  vstore_half_rtz(in[id], id + 4, halves);
  floats[id] = vload_half(id, given);
}
