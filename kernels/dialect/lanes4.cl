#define LANES 4
#define ROW_FIELD(f)                                                                           \
  (float4)(load_row(rows, index.s0).f, load_row(rows, index.s1).f, load_row(rows, index.s2).f, \
           load_row(rows, index.s3).f)
