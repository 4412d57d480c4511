// @rule A barrier leaves private variables as they were.
// @launch probe(out, in) global 32 local 32
// @buffer in float 1 6 11 5 10 4 9 3 8 2 7 1 6 11 5 10 4 9 3 8 2 7 1 6 11 5 10 4 9 3 8 2 7 1
// @expect out float -648 782 -184 306 -329 451 -95 185 -188 280 -38 100 -87 153 -7 45 -20 64 4 14
// @+ 19 7 -648 782 -184 306 -329 451 -95 185 -188 280 -38 100 -87 153 -7 45 -20 64 4 14 19 7 -648
// @+ 782 -184 306 -329 451 -95 185 -188 280 -38 100 -87 153 -7 45 -20 64 4 14
kernel void probe(global float* out, global const float* in) {
  size_t id = get_global_id(0);
  float even = in[id], odd = in[id + 1], twiddle = in[id + 2];
  float kept = even;
  even = fma(twiddle, odd, kept);
  odd = fma(-twiddle, odd, kept);
  barrier(CLK_LOCAL_MEM_FENCE);
  kept = even;
  even = fma(twiddle, odd, kept);
  odd = fma(-twiddle, odd, kept);
  out[2 * id] = even;
  out[2 * id + 1] = odd;
}
