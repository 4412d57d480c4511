// @rule Integer division is exact and rounds toward zero, by a variable or by a constant.
// @buffer a int 0 -1 -2147483648 2147483647 random(60)
// @buffer b int random(16, 1, 9) random(16, -30000, -2) random(32, 1, 1073741824)
// @buffer seven int 7*64
// @launch probe(out, a, b) global 64 local 16
// @expect out int divide(a, b) remainder(a, b) divide(a, seven)
// @+ uint divide(a, b) remainder(a, b) remainder(a, seven)
kernel void probe(global int* out, global const int* a, global const int* b) {
  size_t id = get_global_id(0);
  out[id] = a[id] / b[id];
  out[id + 64] = a[id] % b[id];
  out[id + 128] = a[id] / 7;
  out[id + 192] = as_int((uint)a[id] / (uint)b[id]);
  out[id + 256] = as_int((uint)a[id] % (uint)b[id]);
  out[id + 320] = as_int((uint)a[id] % 7);
}
