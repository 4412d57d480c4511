#define LANES 4
#define ROW_FIELD(f)                                                                           \
  (float4)(load_row(rows, index.s0).f, load_row(rows, index.s1).f, load_row(rows, index.s2).f, \
           load_row(rows, index.s3).f)
#define UNION_OF_LANES(mask) (as_ulong2(mask).x | as_ulong2(mask).y)
