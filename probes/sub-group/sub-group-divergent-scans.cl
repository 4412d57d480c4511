// @rule Reductions and scans in a branch take in only the active work-items.
// @family T ; LEAST ; MOST ; NEEDS
// @member int ; INT_MIN ; INT_MAX ;
// @full-member uint ; 0 ; UINT_MAX ;
// @full-member long ; LONG_MIN ; LONG_MAX ;
// @full-member ulong ; 0 ; ULONG_MAX ;
// @member float ; -INFINITY ; INFINITY ;
// @full-member double ; -INFINITY ; INFINITY ; fp64
// @full-member half ; -INFINITY ; INFINITY ; fp16
// @full-member char ; -128 ; 127 ;
// @full-member uchar ; 0 ; 255 ;
// @full-member short ; -32768 ; 32767 ;
// @full-member ushort ; 0 ; 65535 ;
// @needs __opencl_c_subgroups cl_khr_subgroup_non_uniform_arithmetic $NEEDS
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 48 local 24
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*13
#define GROUP 24
#define T $T
#define LEAST $LEAST
#define MOST $MOST
#define ACTIVE (small % 3 != 0 || small == 9)
#define SCANS(name, op, x)                                             \
  CHECK(sub_group_non_uniform_reduce_##name(x), REDUCE(op))            \
  CHECK(sub_group_non_uniform_scan_inclusive_##name(x), INCLUSIVE(op)) \
  CHECK(sub_group_non_uniform_scan_exclusive_##name(x), EXCLUSIVE(op))
#define CHECKS SCANS(add, ADD, x) SCANS(min, MIN, x) SCANS(max, MAX, x) SCANS(mul, MUL, tame)
#include "collective.h"
