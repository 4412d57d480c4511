// @rule Division is within 2.5 ulp, sqrt within 3, rsqrt and cbrt within 2, and hypot within 4.
// @buffer a float random(256, 1e-15, 1e15)
// @buffer b float random(128, 1e-15, 1e15) random(128, -1e15, -1e-15)
// @launch probe(out, a, b) global 256 local 16
// @expect out float divide(a, b)~2.5 sqrt(a)~3 rsqrt(a)~2 cbrt(b)~2 hypot(a, b)~4
kernel void probe(global float* out, global const float* a, global const float* b) {
  size_t id = get_global_id(0);
  out[id] = a[id] / b[id];
  out[id + 256] = sqrt(a[id]);
  out[id + 512] = rsqrt(a[id]);
  out[id + 768] = cbrt(b[id]);
  out[id + 1024] = hypot(a[id], b[id]);
}
