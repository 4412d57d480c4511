// @rule sin and cos are within 4 ulp and tan within 5, near their zeros and for large angles too.
// @buffer angle float 1.5707964 3.1415927 4.712389 6.2831855 random(124, 0.01, 6.3)
// @+ random(64, -1000, -1e-6) random(64, 1000, 1e30)
// @launch probe(out, angle) global 256 local 16
// @expect out float sin(angle)~4 cos(angle)~4 tan(angle)~5
kernel void probe(global float* out, global const float* angle) {
  size_t id = get_global_id(0);
  out[id] = sin(angle[id]);
  out[id + 256] = cos(angle[id]);
  out[id + 512] = tan(angle[id]);
}
