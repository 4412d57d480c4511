// @rule A broadcast gives the value of the first active work-item, or of a named one.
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
#define T long
#define CHECKS                                           \
  CHECK(sub_group_broadcast_first(x), AT(REDUCE(FIRST))) \
  CHECK(sub_group_non_uniform_broadcast(x, sub_group_broadcast_first(lane)), AT(REDUCE(FIRST)))
#include "collective.h"
