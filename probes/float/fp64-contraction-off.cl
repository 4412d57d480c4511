// @rule With FP_CONTRACT OFF a product of doubles is rounded before it is added, and in fma it is
// @+ not.
// @needs fp64
// @buffer a double random(256, 1, 2)
// @buffer b double random(256, 1, 2)
// @buffer c double random(256, -4, -1)
// @launch probe(out, a, b, c) global 256 local 16
// @expect out double multiply_add(a, b, c) fma(a, b, c) multiply(a, b) add(a, c)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

kernel void probe(global double* out, global const double* a, global const double* b,
                  global const double* c) {
  size_t id = get_global_id(0);
  out[id] = a[id] * b[id] + c[id];
  out[id + 256] = fma(a[id], b[id], c[id]);
  out[id + 512] = a[id] * b[id];
  out[id + 768] = a[id] + c[id];
}
