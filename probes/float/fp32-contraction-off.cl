// @rule With FP_CONTRACT OFF a product of floats is rounded before it is added, and in fma it is
// @+ not.
// @buffer a float random(256, 1, 2)
// @buffer b float random(256, 1, 2)
// @buffer c float random(256, -4, -1)
// @launch probe(out, a, b, c) global 256 local 16
// @expect out float multiply_add(a, b, c) fma(a, b, c) multiply(a, b) add(a, c)
#pragma OPENCL FP_CONTRACT OFF

kernel void probe(global float* out, global const float* a, global const float* b,
                  global const float* c) {
  size_t id = get_global_id(0);
  out[id] = a[id] * b[id] + c[id];
  out[id + 256] = fma(a[id], b[id], c[id]);
  out[id + 512] = a[id] * b[id];
  out[id + 768] = a[id] + c[id];
}
