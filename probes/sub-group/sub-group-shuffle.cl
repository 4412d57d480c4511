// @rule A shuffle gives the value of the lane that each work-item names.
// @family T ; NEEDS
// @full-member int ;
// @member uint ;
// @full-member long ;
// @full-member ulong ;
// @full-member float ;
// @member double ; fp64
// @full-member half ; fp16
// @full-member char ;
// @full-member uchar ;
// @full-member short ;
// @full-member ushort ;
// @needs __opencl_c_subgroups cl_khr_subgroup_shuffle $NEEDS
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 48 local 24
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*4
#define GROUP 24
#define T $T
#define CHECKS                                                                  \
  CHECK(sub_group_shuffle(x, (lane * 5 + 2) % size), AT((lane * 5 + 2) % size)) \
  CHECK(sub_group_shuffle(x, size - 1), AT(size - 1))                           \
  CHECK(sub_group_shuffle_xor(x, 3), AT(lane ^ 3))
#include "collective.h"
