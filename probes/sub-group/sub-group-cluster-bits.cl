// @rule A clustered bitwise or logical reduction takes in its own cluster.
// @family T ; NEEDS
// @full-member int ;
// @full-member uint ;
// @full-member long ;
// @full-member ulong ;
// @full-member char ;
// @full-member uchar ;
// @full-member short ;
// @full-member ushort ;
// @needs __opencl_c_subgroups cl_khr_subgroup_clustered_reduce $NEEDS
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 48 local 24
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*7
#define GROUP 24
#define T $T
// A cluster must not be larger than a sub-group.
#define BY(n, name, op, x) \
  CHECK(most < n ? 0 : sub_group_clustered_reduce_##name(x, n), most < n ? 0 : CLUSTER(op, n))
#define LOGIC(n, name, op)                                                    \
  CHECK(most >= n && sub_group_clustered_reduce_logical_##name(small > 0, n), \
        most >= n && CLUSTER(op, n))
#define CHECKS       \
  BY(2, and, AND, x) \
  BY(2, or, OR, x) BY(4, xor, XOR, x) LOGIC(2, and, ALL) LOGIC(2, or, ANY) LOGIC(4, xor, ODD)
#include "collective.h"
