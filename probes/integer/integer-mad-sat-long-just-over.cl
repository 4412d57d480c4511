// @rule mad_sat() saturates a result that needs all 64 bits, and so does not fit a long.
// @buffer a long 5 9223372036854775807
// @buffer b long 0x1d00000000000001 1
// @buffer c long 1 3
// @launch probe(out, a, b, c) global 2
// @expect out long 9223372036854775807*2
kernel void probe(global long* out, global const long* a, global const long* b,
                  global const long* c) {
  const uint id = get_global_id(0);
  out[id] = mad_sat(a[id], b[id], c[id]);
}
