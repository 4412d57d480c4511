// @rule A clustered reduction takes in the active work-items of its own cluster.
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
// @needs __opencl_c_subgroups cl_khr_subgroup_clustered_reduce $NEEDS
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 48 local 24
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*6
#define GROUP 24
#define T $T
#define ACTIVE (small % 3 != 0 || small == 9)
// A cluster must not be larger than a sub-group.
#define BY(n, name, op, x) \
  CHECK(most < n ? 0 : sub_group_clustered_reduce_##name(x, n), most < n ? 0 : CLUSTER(op, n))
#define CHECKS \
  BY(1, add, ADD, x) BY(4, add, ADD, x) BY(2, mul, MUL, tame) BY(4, min, MIN, x) BY(8, max, MAX, x)
#include "collective.h"
