#define LANES 8
#define ROW_FIELD(f)                                                                           \
  (float8)(load_row(rows, index.s0).f, load_row(rows, index.s1).f, load_row(rows, index.s2).f, \
           load_row(rows, index.s3).f, load_row(rows, index.s4).f, load_row(rows, index.s5).f, \
           load_row(rows, index.s6).f, load_row(rows, index.s7).f)
#define UNION_OF_LANES(mask) (as_ulong2(mask.lo | mask.hi).x | as_ulong2(mask.lo | mask.hi).y)
