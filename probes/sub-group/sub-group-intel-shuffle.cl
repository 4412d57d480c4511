// @rule Intel's shuffles go on into a second value past the largest sub-group size.
// @family T ; NEEDS
// @member int ; cl_intel_subgroups
// @full-member float ; cl_intel_subgroups
// @full-member long ; cl_intel_subgroups
// @full-member short ; cl_intel_subgroups_short
// @full-member char ; cl_intel_subgroups_char
// @needs __opencl_c_subgroups $NEEDS
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 64 local 32
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*5
#define GROUP 32
#define T $T
#define CHECKS                                                                      \
  CHECK(intel_sub_group_shuffle(x, (lane + 2) % size), AT((lane + 2) % size))       \
  CHECK(intel_sub_group_shuffle_xor(x, 1u), AT(lane ^ 1))                           \
  CHECK(intel_sub_group_shuffle_down(x, (T)(x + 1), 1u),                            \
        lane + 1 < most ? AT(lane + 1) : AT(0) + 1)                                 \
  CHECK(intel_sub_group_shuffle_up((T)(x + 1), x, 1u), lane > 0      ? AT(lane - 1) \
                                                       : size < most ? *own         \
                                                                     : AT(most - 1) + 1)
#include "collective.h"
