#define LANES 4
#define ROW_FIELD(f)                                                                           \
  (float4)(load_row(rows, index.s0).f, load_row(rows, index.s1).f, load_row(rows, index.s2).f, \
           load_row(rows, index.s3).f)

HELPER bool any_lane(int4 mask) {
  const union {
    int4 lanes;
    ulong2 pairs;
  } both = {mask};
  return (both.pairs.x | both.pairs.y) != 0;
}
