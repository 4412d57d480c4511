// @rule Bitwise and logical scans in a branch take in only the active work-items.
// @family T ; NEEDS
// @full-member int ;
// @member uint ;
// @full-member long ;
// @full-member ulong ;
// @full-member char ;
// @full-member uchar ;
// @full-member short ;
// @full-member ushort ;
// @needs __opencl_c_subgroups cl_khr_subgroup_non_uniform_arithmetic $NEEDS
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 48 local 24
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*19
#define GROUP 24
#define T $T
#define ACTIVE (small % 3 != 0 || small == 9)
#define SCANS(name, op, x)                                             \
  CHECK(sub_group_non_uniform_reduce_##name(x), REDUCE(op))            \
  CHECK(sub_group_non_uniform_scan_inclusive_##name(x), INCLUSIVE(op)) \
  CHECK(sub_group_non_uniform_scan_exclusive_##name(x), EXCLUSIVE(op))
#define LOGIC(name, op)                                                                  \
  CHECK(!!sub_group_non_uniform_reduce_logical_##name(small > 0), REDUCE(op))            \
  CHECK(!!sub_group_non_uniform_scan_inclusive_logical_##name(small > 0), INCLUSIVE(op)) \
  CHECK(!!sub_group_non_uniform_scan_exclusive_logical_##name(small > 0), EXCLUSIVE(op))
#define CHECKS       \
  SCANS(and, AND, x) \
  SCANS(or, OR, x) SCANS(xor, XOR, x) LOGIC(and, ALL) LOGIC(or, ANY) LOGIC(xor, ODD)
#include "collective.h"
