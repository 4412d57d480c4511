// @rule Each usual way to sum a group in local memory gives the sum.
// @family NAME ; FORM
// @member halving ; HALVING
// @full-member barrier-first ; BARRIER_FIRST
// @full-member strided ; STRIDED
// @member masked ; MASKED
// @full-member uneven ; UNEVEN
// @full-member unrolled ; UNROLLED
// @full-member butterfly ; BUTTERFLY
// @full-member serial ; SERIAL
// @full-member atomic ; ATOMIC
// @buffer in uint 4 11 18 6 13 1 8 15 3 10 17 5 12 19 7 14 2 9 16 4 11 18 6 13 1 8 15 3 10 17 5 12
// @launch probe(out, in) global 32 local 16
// @expect out uint 163 150
#include "forms.h"
kernel void probe(global uint* out, global const uint* in) {
  local uint part[16];
  const uint me = get_local_id(0);
  part[me] = in[get_global_id(0)];
  WAIT;
  $FORM
  if (me == 0) out[get_group_id(0)] = part[0];
}
