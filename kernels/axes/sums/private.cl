// A sums file says how many work-items share a pixel's samples, and how their tallies become one.
// Every work-item of the group calls DELIVER, with or without a pixel of its own.
#define ITEMS_PER_PIXEL 1
#define DELIVER(film, pixel, busy, tally) \
  if (busy) store_tally(film, pixel, tally)
