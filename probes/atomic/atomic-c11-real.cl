// @rule Atomic sums, minima and maxima of floating-point numbers lose no work-item's.
// @family FORM ; T ; BITS ; SPACE ; NEEDS
// @full-member float ; float ; 32 ; global ;
// @full-member local-float ; float ; 32 ; local ;
// @full-member double ; double ; 64 ; global ;
// @+ fp64 cl_khr_int64_base_atomics cl_khr_int64_extended_atomics
// @full-member local-double ; double ; 64 ; local ;
// @+ fp64 cl_khr_int64_base_atomics cl_khr_int64_extended_atomics
// @needs $NEEDS __opencl_c_ext_fp$BITS$_$SPACE$_atomic_add
// @+ __opencl_c_ext_fp$BITS$_$SPACE$_atomic_min_max
// @buffer cells $T ?*4
// @launch probe(out, cells) global 32 local 32
// @expect out $T 176 -176 -10 21
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif
#define HOW memory_order_relaxed, memory_scope_work_group
kernel void probe(global $T* out, global atomic_$T* in_global) {
  local atomic_$T in_local[4];
  volatile $SPACE atomic_$T* cells = in_$SPACE;
  const int id = get_local_id(0);
  if (id < 4) atomic_init(cells + id, 0);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  atomic_fetch_add_explicit(cells, ($T)(id - 10), HOW);
  atomic_fetch_sub_explicit(cells + 1, ($T)(id - 10), HOW);
  atomic_fetch_min_explicit(cells + 2, ($T)(id - 10), HOW);
  atomic_fetch_max_explicit(cells + 3, ($T)(id - 10), HOW);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (id < 4) out[id] = atomic_load_explicit(cells + id, HOW);
}
