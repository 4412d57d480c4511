#define LANES 16
#define ROW_FIELD(f)                                                                            \
  (float16)(load_row(rows, index.s0).f, load_row(rows, index.s1).f, load_row(rows, index.s2).f, \
            load_row(rows, index.s3).f, load_row(rows, index.s4).f, load_row(rows, index.s5).f, \
            load_row(rows, index.s6).f, load_row(rows, index.s7).f, load_row(rows, index.s8).f, \
            load_row(rows, index.s9).f, load_row(rows, index.sa).f, load_row(rows, index.sb).f, \
            load_row(rows, index.sc).f, load_row(rows, index.sd).f, load_row(rows, index.se).f, \
            load_row(rows, index.sf).f)

HELPER bool any_lane(int16 mask) {
  const union {
    int16 lanes;
    ulong8 pairs;
  } both = {mask};
  const ulong8 pairs = both.pairs;
  return (pairs.s0 | pairs.s1 | pairs.s2 | pairs.s3 | pairs.s4 | pairs.s5 | pairs.s6 | pairs.s7) !=
         0;
}
