// @rule A hint to the compiler changes no result.
// @family NAME ; ATTRIBUTE ; PRAGMA ; TEST ; NEEDS
// @full-member vector-length ; __attribute__((intel_vec_len_hint(4))) ; ; id > 4 ;
// @+ cl_intel_vec_len_hint
// @member nv-unroll ; ; _Pragma("unroll 3") ; id > 4 ; cl_nv_pragma_unroll
// @member unroll ; ; __attribute__((opencl_unroll_hint(2))) ; id > 4 ; opencl-c=2.0
// @full-member expect ; ; ; __builtin_expect(id > 4, 0) ; cl_khr_expect_assume
// @needs $NEEDS
// @launch probe(out) global 7 local 7
// @expect out int 0 0 1 3 6 -10 -15
#ifndef __clang__
#define __builtin_expect(value, likely) (value)
#endif
$ATTRIBUTE kernel void probe(global int* out) {
  const int id = get_global_id(0);
  int sum = 0;
  $PRAGMA for (int i = 0; i < id; i++) sum += i;
  out[id] = $TEST ? -sum : sum;
}
