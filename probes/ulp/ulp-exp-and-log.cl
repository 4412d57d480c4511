// @rule exp, exp2, log and log2 are within 3 ulp.
// @buffer power float random(128, 0.001, 80) random(128, -80, -0.001)
// @buffer level float random(128, 0.9, 1.1) random(128, 1e-30, 1e30)
// @launch probe(out, power, level) global 256 local 16
// @expect out float exp(power)~3 exp2(power)~3 log(level)~3 log2(level)~3
kernel void probe(global float* out, global const float* power, global const float* level) {
  size_t id = get_global_id(0);
  out[id] = exp(power[id]);
  out[id + 256] = exp2(power[id]);
  out[id + 512] = log(level[id]);
  out[id + 768] = log2(level[id]);
}
