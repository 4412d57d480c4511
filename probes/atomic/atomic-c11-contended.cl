// @rule No work-item's atomic is lost among those of the others in its scope.
// @family SCOPE ; GLOBAL ; SUMS ; NEEDS
// @member work_group ; 64 ; 2016 63 64 1 ;
// @member device ; 1024 ; 523776 1023 1024 1 ; __opencl_c_atomic_scope_device
// @needs opencl-c=2.0 $NEEDS
// @buffer sums uint 0*4
// @buffer flag uint 0
// @launch clear(flag) global 1
// @launch probe(sums, flag) global $GLOBAL local 64
// @expect sums uint $SUMS
#define HOW memory_order_relaxed, memory_scope_$SCOPE
kernel void clear(global atomic_flag* flag) { atomic_flag_clear_explicit(flag, HOW); }

kernel void probe(global atomic_uint* sums, global atomic_flag* flag) {
  const uint id = get_global_id(0);
  atomic_fetch_add_explicit(sums, id, HOW);
  atomic_fetch_max_explicit(sums + 1, id, HOW);
  // Each failure is another work-item's success, so the loop needs no more rounds than this.
  uint seen = 0;
  for (uint round = 0; round <= $GLOBAL; round++) {
    if (atomic_compare_exchange_strong_explicit(sums + 2, &seen, seen + 1, memory_order_relaxed,
                                                HOW))
      break;
  }
  if (!atomic_flag_test_and_set_explicit(flag, HOW)) atomic_fetch_add_explicit(sums + 3, 1, HOW);
}
