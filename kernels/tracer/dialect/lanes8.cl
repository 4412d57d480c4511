#define LANES 8
#define ROW_FIELD(f)                                                                           \
  (float8)(load_row(rows, index.s0).f, load_row(rows, index.s1).f, load_row(rows, index.s2).f, \
           load_row(rows, index.s3).f, load_row(rows, index.s4).f, load_row(rows, index.s5).f, \
           load_row(rows, index.s6).f, load_row(rows, index.s7).f)

HELPER bool any_lane(int8 mask) {
  const union {
    int4 lanes;
    ulong2 pairs;
  } both = {mask.lo | mask.hi};
  return (both.pairs.x | both.pairs.y) != 0;
}
