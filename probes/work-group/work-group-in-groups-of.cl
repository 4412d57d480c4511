// @rule Work-group functions number a group of any shape by get_local_linear_id().
// @family LOCAL ; GLOBAL ; GROUP ; FROM ; LANE
// @full-member 1 ; 2 ; 1 ; 0 ; 0
// @member 7 ; 14 ; 7 ; 5 ; 5
// @full-member 64 ; 128 ; 64 ; 63 ; 63
// @member 6x5 ; 12x5 ; 30 ; 4, 2 ; 16
// @full-member 4x3x2 ; 8x3x2 ; 24 ; 1, 2, 1 ; 21
// @needs __opencl_c_work_group_collective_functions
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global $GLOBAL local $LOCAL
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*7
#define GROUP $GROUP
#define WHOLE_GROUP
#define T int
#define CHECKS                                            \
  CHECK(work_group_reduce_add(x), REDUCE(ADD))            \
  CHECK(work_group_scan_exclusive_add(x), EXCLUSIVE(ADD)) \
  CHECK(work_group_any(small > 0) != 0, REDUCE(ANY))      \
  CHECK(work_group_any(small == 10) != 0, 0)              \
  CHECK(work_group_all(small + 10) != 0, 1)               \
  CHECK(work_group_broadcast(x, $FROM), AT($LANE))
#include "../sub-group/collective.h"
