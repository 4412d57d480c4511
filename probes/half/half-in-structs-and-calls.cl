// @rule Halves and their 3-vectors keep their values as arguments and as members.
// @needs fp16
// @launch probe(out, half 1.5 ? ? ? 2 3 4 ?, half 0.5 1 1.5 ?) global 1
// @expect out half 2.5 4.5 7.5
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef struct {
  half scalar;
  half3 vector;
} Pair;
__attribute__((noinline)) half3 mixed(Pair pair, half3 factors) {
  return pair.vector * factors + pair.scalar;
}
kernel void probe(global half* out, Pair pair, half3 factors) {
  vstore3(mixed(pair, factors), 0, out);
}
