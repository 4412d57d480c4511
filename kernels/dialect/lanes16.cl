#define LANES 16
#define ROW_FIELD(f)                                                                            \
  (float16)(load_row(rows, index.s0).f, load_row(rows, index.s1).f, load_row(rows, index.s2).f, \
            load_row(rows, index.s3).f, load_row(rows, index.s4).f, load_row(rows, index.s5).f, \
            load_row(rows, index.s6).f, load_row(rows, index.s7).f, load_row(rows, index.s8).f, \
            load_row(rows, index.s9).f, load_row(rows, index.sa).f, load_row(rows, index.sb).f, \
            load_row(rows, index.sc).f, load_row(rows, index.sd).f, load_row(rows, index.se).f, \
            load_row(rows, index.sf).f)
#define UNION_OF_LANES(mask)                                                           \
  (as_ulong8(mask).s0 | as_ulong8(mask).s1 | as_ulong8(mask).s2 | as_ulong8(mask).s3 | \
   as_ulong8(mask).s4 | as_ulong8(mask).s5 | as_ulong8(mask).s6 | as_ulong8(mask).s7)
