// @rule In double precision, sin and cos are within 4 ulp, exp and log within 3, and pow within 16.
// @needs fp64
// @buffer a double random(256, 0.001, 100)
// @buffer b double random(256, -20, -0.01)
// @launch probe(out, a, b) global 256 local 16
// @expect out double sin(a)~4 cos(a)~4 exp(b)~3 log(a)~3 pow(a, b)~16
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void probe(global double* out, global const double* a, global const double* b) {
  size_t id = get_global_id(0);
  out[id] = sin(a[id]);
  out[id + 256] = cos(a[id]);
  out[id + 512] = exp(b[id]);
  out[id + 768] = log(a[id]);
  out[id + 1024] = pow(a[id], b[id]);
}
