// @rule The masks compare each lane below the largest size with the own one.
// @needs __opencl_c_subgroups cl_khr_subgroup_ballot
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 48 local 24
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*6
#define GROUP 24
#define T uint
#define BELOW(end) (uint)((1UL << min(end, 32u)) - 1)
#define CHECKS                                                 \
  CHECK(get_sub_group_eq_mask().x, 1u << lane)                 \
  CHECK(get_sub_group_lt_mask().x, BELOW(lane))                \
  CHECK(get_sub_group_le_mask().x, BELOW(lane + 1))            \
  CHECK(get_sub_group_ge_mask().x, BELOW(most) & ~BELOW(lane)) \
  CHECK(get_sub_group_gt_mask().x, BELOW(most) & ~BELOW(lane + 1))
#include "collective.h"
