// @rule The maximum of shorts compares the 16 bits that were kept of each product.
// @buffer in short 8191 27 8191 27 8191 27 8191 27
// @launch probe(out, in) global 1
// @expect out short 1024
kernel void probe(global short* out, global const short* in) {
  short most = get_global_id(0);
  for (int i = 0; i < 8; i++) most = max(most, as_short((ushort)(-1024 * in[i])));
  out[0] = most;
}
