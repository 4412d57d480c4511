// @rule In double precision, division and sqrt round correctly.
// @needs fp64
// @buffer a double random(256, 1e-100, 1e100)
// @buffer b double random(256, -1e100, -1e-100)
// @launch probe(out, a, b) global 256 local 16
// @expect out double rounded_divide(a, b) rounded_sqrt(a)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void probe(global double* out, global const double* a, global const double* b) {
  size_t id = get_global_id(0);
  out[id] = a[id] / b[id];
  out[id + 256] = sqrt(a[id]);
}
