// @rule A relative shuffle gives the value of a lane that far below or above.
// @family T ; NEEDS
// @full-member int ;
// @full-member uint ;
// @member long ;
// @full-member ulong ;
// @full-member float ;
// @full-member double ; fp64
// @full-member half ; fp16
// @full-member char ;
// @full-member uchar ;
// @full-member short ;
// @full-member ushort ;
// @needs __opencl_c_subgroups cl_khr_subgroup_shuffle_relative $NEEDS
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 48 local 24
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*4
#define GROUP 24
#define T $T
#define CHECKS                                                  \
  CHECK(sub_group_shuffle_up(x, 2), AT(lane - 2))               \
  CHECK(sub_group_shuffle_up(x, lane / 2), AT(lane - lane / 2)) \
  CHECK(sub_group_shuffle_down(x, lane % 3), AT(lane + lane % 3))
#include "collective.h"
