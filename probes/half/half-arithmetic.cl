// @rule Sums, products and fma of halves are correctly rounded.
// @family WIDTH ; T ; ITEMS
// @member scalar ; half ; 64
// @member vector ; half8 ; 8
// @needs fp16
// @buffer a half random(32, 0.125, 100) random(32, -100, -0.125)
// @buffer b half random(64, 0.125, 100)
// @launch probe(out, a, b) global $ITEMS
// @expect out half add(a, b) multiply(a, b) fma(a, b, b)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void probe(global $T* out, global const $T* a, global const $T* b) {
  const size_t id = get_global_id(0);
  out[id] = a[id] + b[id];
  out[id + $ITEMS] = a[id] * b[id];
  out[id + 2 * $ITEMS] = fma(a[id], b[id], b[id]);
}
