// @rule The instructions of OpenCL.std give what OpenCL C's built-ins do.
// @spirv
// @buffer a uint 0 0xffffffff 0x80000000 random(13)
// @buffer b uint 1 0xffffffff 33 random(13)
// @buffer x float random(16, 0.001, 100)
// @launch probe(out, a, b, x) global 16
// @expect out uint mul_hi(a, b) rotate(a, b) int add_sat(a, b) hadd(a, b) float fma(x, x, x)
// @+ sqrt(x)~3 log(x)~3
kernel void probe(global uint* out, global const uint* a, global const uint* b,
                  global const float* x) {
  const uint id = get_global_id(0);
  out[id] = mul_hi(a[id], b[id]);
  out[id + 16] = rotate(a[id], b[id]);
  out[id + 32] = add_sat(as_int(a[id]), as_int(b[id]));
  out[id + 48] = hadd(as_int(a[id]), as_int(b[id]));
  out[id + 64] = as_uint(fma(x[id], x[id], x[id]));
  out[id + 80] = as_uint(sqrt(x[id]));
  out[id + 96] = as_uint(log(x[id]));
}
