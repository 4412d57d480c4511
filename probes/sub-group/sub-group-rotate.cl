// @rule A rotation wraps round the largest sub-group size, or round a cluster.
// @family T ; NEEDS
// @member int ;
// @full-member uint ;
// @full-member long ;
// @full-member ulong ;
// @full-member float ;
// @full-member double ; fp64
// @full-member half ; fp16
// @full-member char ;
// @full-member uchar ;
// @full-member short ;
// @full-member ushort ;
// @needs __opencl_c_subgroups cl_khr_subgroup_rotate $NEEDS
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 48 local 24
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*3
#define GROUP 24
#define T $T
#define CHECKS                                              \
  CHECK(sub_group_rotate(x, 3), AT((lane + 3) % most))      \
  CHECK(most < 4 ? 0 : sub_group_clustered_rotate(x, 1, 4), \
        most < 4 ? 0 : AT(lane / 4 * 4 + (lane + 1) % 4))
#include "collective.h"
