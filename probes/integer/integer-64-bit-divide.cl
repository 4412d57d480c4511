// @rule Integer division is exact and rounds toward zero, by a variable or by a constant.
// @buffer a long 0 -1 -9223372036854775808 9223372036854775807 random(60)
// @buffer b long random(16, 1, 9) random(16, -9000000000, -2) random(32, 1, 4611686018427387904)
// @buffer seven long 7*64
// @launch probe(out, a, b) global 64 local 16
// @expect out long divide(a, b) remainder(a, b) divide(a, seven)
// @+ ulong divide(a, b) remainder(a, b) remainder(a, seven)
kernel void probe(global long* out, global const long* a, global const long* b) {
  size_t id = get_global_id(0);
  out[id] = a[id] / b[id];
  out[id + 64] = a[id] % b[id];
  out[id + 128] = a[id] / 7;
  out[id + 192] = as_long((ulong)a[id] / (ulong)b[id]);
  out[id + 256] = as_long((ulong)a[id] % (ulong)b[id]);
  out[id + 320] = as_long((ulong)a[id] % 7);
}
