// @rule The sub-groups share out a work-group of any shape, and each works alone.
// @family LOCAL ; GLOBAL ; GROUP
// @full-member 1 ; 2 ; 1
// @member 7 ; 14 ; 7
// @full-member 64 ; 128 ; 64
// @member 6x5 ; 12x5 ; 30
// @full-member 4x3x2 ; 8x3x2 ; 24
// @needs __opencl_c_subgroups
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global $GLOBAL local $LOCAL
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*7
#define GROUP $GROUP
#define T int
#define CHECKS                                                     \
  CHECK(sub_group_reduce_add(x), REDUCE(ADD))                      \
  CHECK(sub_group_scan_inclusive_add(x), INCLUSIVE(ADD))           \
  CHECK(sub_group_any(small > 0) != 0, REDUCE(ANY))                \
  CHECK(sub_group_all(small > 0) != 0, REDUCE(ALL))                \
  CHECK(sub_group_all(small + 10) != 0, 1)                         \
  CHECK(get_sub_group_id() < get_num_sub_groups() &&               \
            get_num_sub_groups() == get_enqueued_num_sub_groups(), \
        1)
#include "collective.h"
