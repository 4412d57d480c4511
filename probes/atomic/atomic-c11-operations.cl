// @rule Each C11 atomic gives the value before it, and leaves its result.
// @family FORM ; T ; SPACE ; ORDER ; SCOPE ; NEEDS
// @member int ; int ; global ; relaxed ; work_group ;
// @member local-uint ; uint ; local ; relaxed ; work_group ;
// @member acq-rel ; uint ; global ; acq_rel ; device ;
// @+ __opencl_c_atomic_order_acq_rel __opencl_c_atomic_scope_device
// @full-member seq-cst ; int ; local ; seq_cst ; work_group ; __opencl_c_atomic_order_seq_cst
// @full-member generic ; int ; ; relaxed ; work_group ; __opencl_c_generic_address_space
// @member long ; long ; global ; relaxed ; work_group ;
// @+ cl_khr_int64_base_atomics cl_khr_int64_extended_atomics
// @full-member local-ulong ; ulong ; local ; relaxed ; work_group ;
// @+ cl_khr_int64_base_atomics cl_khr_int64_extended_atomics
// @needs opencl-c=2.0 $NEEDS
// @buffer cells $T ?*2
// @launch probe(out, cells) global 2 local 2
// @expect out $T 12 17 14 15 6 3 2 40 0 9 1 77 1 5, 13 18 15 15 6 3 2 40 0 9 1 77 1 5
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif
#define HOW memory_order_$ORDER, memory_scope_$SCOPE
#define PLAINLY memory_order_relaxed, memory_scope_$SCOPE

kernel void probe(global $T* out, global atomic_$T* in_global) {
  local atomic_$T in_local[2];
  global atomic_$T* in_ = in_global;
  volatile $SPACE atomic_$T* cell = in_$SPACE + get_local_id(0);
  out += 14 * get_local_id(0);
  atomic_init(cell, ($T)(12 + get_local_id(0)));
  *out++ = atomic_fetch_add_explicit(cell, ($T)5, HOW);
  *out++ = atomic_fetch_sub_explicit(cell, ($T)3, HOW);
  *out++ = atomic_fetch_or_explicit(cell, ($T)3, HOW);
  *out++ = atomic_fetch_and_explicit(cell, ($T)0x36, HOW);
  *out++ = atomic_fetch_xor_explicit(cell, ($T)5, HOW);
  *out++ = atomic_fetch_min_explicit(cell, ($T)2, HOW);
  *out++ = atomic_fetch_max_explicit(cell, ($T)40, HOW);
  *out++ = atomic_exchange_explicit(cell, ($T)9, HOW);
  $T guess = 8;
  *out++ =
      atomic_compare_exchange_strong_explicit(cell, &guess, ($T)77, memory_order_$ORDER, PLAINLY);
  *out++ = guess;
  *out++ =
      atomic_compare_exchange_strong_explicit(cell, &guess, ($T)77, memory_order_$ORDER, PLAINLY);
  *out++ = atomic_load_explicit(cell, PLAINLY);
  // All ones is the least of a signed type, and the most of an unsigned one.
  atomic_fetch_min_explicit(cell, ($T)-1, HOW);
  *out++ = atomic_load_explicit(cell, PLAINLY) == (($T)-1 < 0 ? ($T)-1 : 77);
  atomic_store_explicit(cell, ($T)5, PLAINLY);
  *out++ = atomic_load_explicit(cell, PLAINLY);
}
