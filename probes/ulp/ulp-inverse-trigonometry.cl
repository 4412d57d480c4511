// @rule asin and acos are within 4 ulp, and atan2 within 6.
// @buffer a float 1 -1 random(126, 0.001, 1) random(128, -1, -0.25)
// @buffer b float random(64, 0.001, 1000) random(128, -1000, -0.001) random(64, 0.001, 1000)
// @launch probe(out, a, b) global 256 local 16
// @expect out float asin(a)~4 acos(a)~4 atan2(a, b)~6
kernel void probe(global float* out, global const float* a, global const float* b) {
  size_t id = get_global_id(0);
  out[id] = asin(a[id]);
  out[id + 256] = acos(a[id]);
  out[id + 512] = atan2(a[id], b[id]);
}
