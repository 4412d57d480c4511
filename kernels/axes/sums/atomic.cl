// Each work-item adds its own tally to the film.
#define ITEMS_PER_PIXEL SHARERS
#define DELIVER(film, pixel, busy, tally) \
  if (busy) add_tally(film, pixel, tally)
