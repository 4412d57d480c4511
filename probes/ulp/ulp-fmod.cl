// @rule fmod is exact, however large the quotient.
// @buffer a float random(128, 1, 1e9) random(128, -1e9, -1)
// @buffer b float random(256, 0.01, 100)
// @launch probe(out, a, b) global 256 local 16
// @expect out float fmod(a, b)
kernel void probe(global float* out, global const float* a, global const float* b) {
  size_t id = get_global_id(0);
  out[id] = fmod(a[id], b[id]);
}
