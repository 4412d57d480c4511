// @rule Reductions, scans and a broadcast take in the work-group, by rising linear id.
// @family T ; LEAST ; MOST ; NEEDS
// @member int ; INT_MIN ; INT_MAX ;
// @full-member uint ; 0 ; UINT_MAX ;
// @full-member long ; LONG_MIN ; LONG_MAX ;
// @member ulong ; 0 ; ULONG_MAX ;
// @member float ; -INFINITY ; INFINITY ;
// @full-member double ; -INFINITY ; INFINITY ; fp64
// @full-member half ; -INFINITY ; INFINITY ; fp16
// @needs __opencl_c_work_group_collective_functions $NEEDS
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 48 local 24
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*11
#define GROUP 24
#define T $T
#define LEAST $LEAST
#define MOST $MOST
#define WHOLE_GROUP
#define SCANS(name, op, x)                                  \
  CHECK(work_group_reduce_##name(x), REDUCE(op))            \
  CHECK(work_group_scan_inclusive_##name(x), INCLUSIVE(op)) \
  CHECK(work_group_scan_exclusive_##name(x), EXCLUSIVE(op))
#define CHECKS       \
  SCANS(add, ADD, x) \
  SCANS(min, MIN, x) SCANS(max, MAX, x) CHECK(work_group_broadcast(x, 17), AT(17))
#include "../sub-group/collective.h"
