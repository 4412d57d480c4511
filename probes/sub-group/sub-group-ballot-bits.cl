// @rule The functions of a ballot take the bits of the lanes that they name.
// @needs __opencl_c_subgroups cl_khr_subgroup_ballot
// @buffer got ulong ?*4096
// @buffer places uint ?*512
// @launch run(got, places) global 48 local 24
// @launch check(wrong, got, places) global 1 local 1
// @expect wrong int 0*7
#define GROUP 24
#define T uint
#define VOTES (uint4)(0x5a6c35, 0, 0, 0)
#define BELOW(end) (VOTES.x & (uint)((1UL << min(end, 32u)) - 1))
#define CHECKS                                                                         \
  CHECK(sub_group_inverse_ballot(VOTES) != 0, VOTES.x >> lane & 1)                     \
  CHECK(sub_group_ballot_bit_extract(VOTES, size - 1) != 0, VOTES.x >> (size - 1) & 1) \
  CHECK(sub_group_ballot_bit_count(VOTES), popcount(BELOW(most)))                      \
  CHECK(sub_group_ballot_inclusive_scan(VOTES), popcount(BELOW(lane + 1)))             \
  CHECK(sub_group_ballot_exclusive_scan(VOTES), popcount(BELOW(lane)))                 \
  CHECK(sub_group_ballot_find_lsb(VOTES) + 100 * sub_group_ballot_find_msb(VOTES),     \
        100 * (31 - clz(BELOW(most))))
#include "collective.h"
