// @rule pow and powr are within 16 ulp, for gamma curves and for sharp highlights.
// @buffer base float random(128, 0.0001, 100) random(128, 0.95, 1.05)
// @buffer power float 0.45454547*64 random(64, -5, -0.1) random(128, 1, 1000)
// @launch probe(out, base, power) global 256 local 16
// @expect out float pow(base, power)~16 pow(base, power)~16
kernel void probe(global float* out, global const float* base, global const float* power) {
  size_t id = get_global_id(0);
  out[id] = pow(base[id], power[id]);
  out[id + 256] = powr(base[id], power[id]);
}
