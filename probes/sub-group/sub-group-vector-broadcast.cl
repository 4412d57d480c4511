// @rule A broadcast of a vector carries every component.
// @needs __opencl_c_subgroups cl_khr_subgroup_extended_types
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 48 local 24
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*4
#define GROUP 24
#define T int
#define CHECKS                                                           \
  CHECK(sub_group_broadcast((char3)(1, 2, x), size - 1).z, AT(size - 1)) \
  CHECK(sub_group_broadcast((float8)(x), size / 2).s7, AT(size / 2))     \
  CHECK(sub_group_broadcast((long16)(x), 0u).sf, AT(0))
#include "collective.h"
