// @rule Sub-group functions may stand where only whole sub-groups come.
// @family FORM ; CALL ; WANTED
// @member branch ; get_sub_group_id() % 2 == 0 ? sub_group_reduce_add(x) : sub_group_reduce_max(x)
// @+ ;
// @+ places[item].x % 2 == 0 ? REDUCE(ADD) : REDUCE(MAX)
// @member loop ; repeated(x, get_sub_group_id() % 3 + 1) ; (places[item].x % 3 + 1) * REDUCE(ADD)
// @needs __opencl_c_subgroups
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 16x4 local 8x4
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*2
#define GROUP 32
#define T int
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
int repeated(int x, uint rounds) {
  int sum = 0;
  for (uint i = 0; i < rounds; i++) sum += sub_group_reduce_add(x + i) - i * get_sub_group_size();
  return sum;
}
#define CHECKS CHECK($CALL, $WANTED)
#include "collective.h"
