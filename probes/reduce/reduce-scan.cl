// @rule Each usual way to scan a group in local memory gives every prefix's sum.
// @family NAME
// @full-member in_place
// @member two_buffers
// @member up_and_down
// @full-member by_halves
// @buffer in uint 4 11 18 6 13 1 8 15 3 10 17 5 12 19 7 14 2 9 16 4 11 18 6 13 1 8 15 3 10 17 5 12
// @launch probe(out, in) global 32 local 16
// @expect out uint 4 15 33 39 52 53 61 76 79 89 106 111 123 142 149 163
// @+ 2 11 27 31 42 60 66 79 80 88 103 106 116 133 138 150
#define WAIT barrier(CLK_LOCAL_MEM_FENCE)

uint in_place(local uint* part, uint me, uint size) {
  for (uint n = 1; n < size; n *= 2) {
    const uint before = me >= n ? part[me - n] : 0;
    WAIT;
    part[me] += before;
    WAIT;
  }
  return part[me];
}

uint two_buffers(local uint* from, uint me, uint size) {
  local uint* to = from + size;
  for (uint n = 1; n < size; n *= 2) {
    if (me >= n)
      to[me] = from[me] + from[me - n];
    else
      to[me] = from[me];
    WAIT;
    local uint* const used = from;
    from = to;
    to = used;
  }
  return from[me];
}

uint up_and_down(local uint* part, uint me, uint size) {
  uint n = 1;
  for (; n < size; n *= 2) {
    if ((me + 1) % (2 * n) == 0) part[me] += part[me - n];
    WAIT;
  }
  while ((n /= 2) > 0) {
    if ((me + 1) % (2 * n) == 0 && me + n < size) part[me + n] += part[me];
    WAIT;
  }
  return part[me];
}

uint by_halves(local uint* part, uint me, uint size) {
  for (uint n = 1; n < size; n *= 2) {
    if (me & n) part[me] += part[(me & ~(n - 1)) - 1];
    WAIT;
  }
  return part[me];
}

kernel void probe(global uint* out, global const uint* in) {
  local uint part[32];
  part[get_local_id(0)] = in[get_global_id(0)];
  WAIT;
  out[get_global_id(0)] = $NAME(part, get_local_id(0), get_local_size(0));
}
