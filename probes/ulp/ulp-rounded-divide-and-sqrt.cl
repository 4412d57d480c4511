// @rule With this option, on a device that claims it, division and sqrt round correctly.
// @needs rounded-divide
// @options -cl-fp32-correctly-rounded-divide-sqrt
// @buffer a float random(256, 1e-15, 1e15)
// @buffer b float random(128, 1e-15, 1e15) random(128, -1e15, -1e-15)
// @launch probe(out, a, b) global 256 local 16
// @expect out float rounded_divide(a, b) rounded_sqrt(a)
kernel void probe(global float* out, global const float* a, global const float* b) {
  size_t id = get_global_id(0);
  out[id] = a[id] / b[id];
  out[id + 256] = sqrt(a[id]);
}
