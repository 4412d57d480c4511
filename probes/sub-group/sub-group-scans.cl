// @rule Reductions, scans and a broadcast take in every work-item of the sub-group.
// @family T ; LEAST ; MOST ; NEEDS
// @member int ; INT_MIN ; INT_MAX ;
// @full-member uint ; 0 ; UINT_MAX ;
// @full-member long ; LONG_MIN ; LONG_MAX ;
// @member ulong ; 0 ; ULONG_MAX ;
// @member float ; -INFINITY ; INFINITY ;
// @full-member double ; -INFINITY ; INFINITY ; fp64
// @full-member half ; -INFINITY ; INFINITY ; fp16
// @full-member char ; -128 ; 127 ; cl_khr_subgroup_extended_types
// @full-member uchar ; 0 ; 255 ; cl_khr_subgroup_extended_types
// @full-member short ; -32768 ; 32767 ; cl_khr_subgroup_extended_types
// @full-member ushort ; 0 ; 65535 ; cl_khr_subgroup_extended_types
// @needs __opencl_c_subgroups $NEEDS
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 48 local 24
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*11
#define GROUP 24
#define T $T
#define LEAST $LEAST
#define MOST $MOST
#define SCANS(name, op, x)                                 \
  CHECK(sub_group_reduce_##name(x), REDUCE(op))            \
  CHECK(sub_group_scan_inclusive_##name(x), INCLUSIVE(op)) \
  CHECK(sub_group_scan_exclusive_##name(x), EXCLUSIVE(op))
#define CHECKS       \
  SCANS(add, ADD, x) \
  SCANS(min, MIN, x) SCANS(max, MAX, x) CHECK(sub_group_broadcast(x, size - 1), AT(size - 1))
#include "collective.h"
