// @rule A ballot has a bit for each active work-item whose predicate holds.
// @family FLOW ; ACTIVE
// @member together ; true
// @member divergent ; (small % 3 != 0)
// @needs __opencl_c_subgroups cl_khr_subgroup_ballot
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 48 local 24
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*3
#define GROUP 24
#define ACTIVE $ACTIVE
#define T uint
#define CHECKS                                       \
  CHECK(sub_group_ballot(small > 0).x, REDUCE(BITS)) \
  CHECK(any(sub_group_ballot(small > 0).yzw != 0), 0)
#include "collective.h"
