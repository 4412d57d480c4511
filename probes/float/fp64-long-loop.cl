// @rule With contraction off, each double operation rounds correctly. The map is chaotic, so any
// @+ one slip shows at the end.
// @needs fp64
// @buffer start double random(8, 0.1, 0.9)
// @buffer rate double random(8, 3.9, 3.99)
// @buffer rounds double 10000*8
// @launch probe(out, start, rate, rounds) global 8 local 8
// @expect out double logistic(start, rate, rounds)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

kernel void probe(global double* out, global const double* start, global const double* rate,
                  global const double* rounds) {
  size_t id = get_global_id(0);
  double level = start[id];
  for (int round = 0; round < (int)rounds[id]; round++) level = rate[id] * (level - level * level);
  out[id] = level;
}
