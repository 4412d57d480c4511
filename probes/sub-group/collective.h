// Holds functions that work across work-items to a plain loop, whatever the size and the layout of
// a sub-group. A probe defines these, and launches `run` in two groups and then `check` alone:
//
//   T        the type of the values       GROUP    the work-items of a group, at most 64
//   CHECKS   CHECK(call, wanted) ...      ACTIVE   optional: whether `small` takes part
//
// A call may use the work-item's `x`, `small`, `lane` and `size`. What is wanted may also use
// AT(lane), REDUCE, INCLUSIVE, EXCLUSIVE and CLUSTER. wrong[0] counts the work-items with an
// impossible lane or size, and wrong[n] those that the nth call gave something else.
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef WHOLE_GROUP
#define PLACE (uint4)(0, get_local_linear_id(), GROUP, GROUP)
#else
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
#define PLACE \
  (uint4)(get_sub_group_id(), get_sub_group_local_id(), get_sub_group_size(), get_max_sub_group_size())
#endif
#ifndef ACTIVE
#define ACTIVE true
#endif
#ifndef LEAST  // for a type without exclusive scans of minima or maxima
#define LEAST 0
#define MOST 0
#endif

// From -9 to 9. Sums of these are exact in every type and any order, and so are products of `tame`.
int small_of(uint item) { return (item * 7 + 3) % 19 - 9; }
T value_of(int small) { return (T)(sizeof(T) == 8 ? small * 0x100000001L : small); }
T tame_of(int small) { return (T)(small == 9 ? 2 : small < 0 ? -1 : 1); }

kernel void run(global T* got, global uint4* places) {
  const uint item = get_group_id(0) * GROUP + get_local_linear_id();
  const uint4 place = places[item] = PLACE;
  const uint lane = place.y, size = place.z, most = place.w;
  const int small = small_of(item);
  const T x = value_of(small), tame = tame_of(small);
  got += item;
  if (ACTIVE) {
#define CHECK(call, wanted) *got = (T)(call), got += 2 * GROUP;
    CHECKS
#undef CHECK
  }
}

enum { ADD, MUL, MIN, MAX, AND, OR, XOR, ALL, ANY, ODD, BITS, FIRST, LAST };
enum { ABSENT = 99 };

bool takes_part(int small) { return small != ABSENT && (ACTIVE); }

// ALL, ANY, ODD and BITS are of `small > 0`. FIRST and LAST give a lane.
T fold(int op, const int* smalls, uint first, uint end) {
  T sum = op == MUL || op == ALL ? 1 : op == MIN ? MOST : op == MAX ? LEAST : op == AND ? -1 : 0;
  for (uint i = first, taken = 0; i < min(end, (uint)GROUP); i++) {
    if (!takes_part(smalls[i])) continue;
    const T x = value_of(smalls[i]);
    const bool holds = smalls[i] > 0;
    if (op == ADD) sum = (T)(sum + x);
    if (op == MUL) sum = (T)(sum * tame_of(smalls[i]));
    if (op == MIN && (taken == 0 || x < sum)) sum = x;
    if (op == MAX && (taken == 0 || x > sum)) sum = x;
    if (op >= AND && op <= XOR) {
      const long a = sum, b = x;
      sum = (T)(op == AND ? a & b : op == OR ? a | b : a ^ b);
    }
    if (op == ALL && !holds) sum = 0;
    if (op == ANY && holds) sum = 1;
    if (op == ODD && holds) sum = 1 - sum;
    if (op == BITS && holds) sum += (T)(1UL << (i - first));
    if (op == LAST || (op == FIRST && taken == 0)) sum = i;
    taken++;
  }
  return sum;
}

#define REDUCE(op) fold(op, smalls, 0, size)
#define INCLUSIVE(op) fold(op, smalls, 0, lane + 1)
#define EXCLUSIVE(op) fold(op, smalls, 0, lane)
#define CLUSTER(op, n) fold(op, smalls, lane / n * n, lane / n * n + n)
// Reading a lane that is not there, or takes no part, may give anything.
#define AT(i) ((uint)(i) < size && takes_part(smalls[(uint)(i)]) ? value_of(smalls[(uint)(i)]) : *own)

kernel void check(global int* wrong, global const T* got, global const uint4* places) {
  for (uint item = 0; item < 2 * GROUP; item++) {
    const uint lane = places[item].y, size = places[item].z, most = places[item].w;
    int smalls[GROUP];
    for (uint i = 0; i < GROUP; i++) smalls[i] = ABSENT;
    uint members = 0;
    bool sound = size <= most;
    for (uint other = item / GROUP * GROUP; other < item / GROUP * GROUP + GROUP; other++) {
      if (places[other].x != places[item].x) continue;
      const uint its_lane = places[other].y;
      sound = sound && its_lane < min(size, (uint)GROUP) && smalls[its_lane] == ABSENT;
      if (sound) smalls[its_lane] = small_of(other);
      members++;
    }
    sound = sound && members == size;
    const int small = small_of(item);
    const T x = value_of(small);
    global const T* own = got + item;
    global int* count = wrong;
    *count = (item == 0 ? 0 : *count) + !sound;
#define CHECK(call, wanted)                                                        \
  count++;                                                                         \
  *count = (item == 0 ? 0 : *count) + (sound && (ACTIVE) && *own != (T)(wanted)); \
  own += 2 * GROUP;
    CHECKS
  }
}
