// @rule Votes count only the active work-items, of which the first is elected.
// @family FLOW ; ACTIVE
// @member together ; true
// @member divergent ; (small % 3 != 0)
// @needs __opencl_c_subgroups cl_khr_subgroup_non_uniform_vote
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 48 local 24
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*6
#define GROUP 24
#define ACTIVE $ACTIVE
#define T int
#define CHECKS                                                               \
  CHECK(sub_group_elect() != 0, lane == REDUCE(FIRST))                       \
  CHECK(sub_group_non_uniform_all(small > 0) != 0, REDUCE(ALL))              \
  CHECK(sub_group_non_uniform_any(small > 0) != 0, REDUCE(ANY))              \
  CHECK(sub_group_non_uniform_all_equal(x) != 0, REDUCE(MIN) == REDUCE(MAX)) \
  CHECK(sub_group_non_uniform_all_equal((float)(ACTIVE)) != 0, 1)
#include "collective.h"
