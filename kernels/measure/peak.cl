// Multiply-adds on REAL, a scalar or a vector, in enough independent chains to hide their latency.
// With a scale and a step of 1, which the compiler cannot know, the result counts them.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define TWELVE(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7) f(8) f(9) f(10) f(11)
#define FOUR_TIMES(x) x x x x
#define BEGIN(n) REAL chain##n = starts[n];
#define ADVANCE(n) chain##n = MULADD(chain##n, scale, step);
#define GATHER(n) total += chain##n;

// `starts` is twelve zeros.
kernel void multiply_add(global REAL* totals, global const REAL* starts, int one, uint rounds) {
  // Hanging on the work-item's number, the work cannot be done once for a whole group.
  const REAL scale = one + (int)(get_global_id(0) >> 31);
  const REAL step = one * one;
  TWELVE(BEGIN)
  for (uint round = 0; round < rounds; round++) {
    FOUR_TIMES(FOUR_TIMES(TWELVE(ADVANCE)))
  }
  REAL total = 0;
  TWELVE(GATHER)
  totals[get_global_id(0)] = total;
}
