// The work-group sums its tallies one pixel at a time, by its collective functions.
#define ITEMS_PER_PIXEL SHARERS
#define DELIVER(film, pixel, busy, tally) reduce_and_store(film, pixel, busy, tally)

HELPER void reduce_and_store(Film film, uint pixel, bool busy, Tally tally) {
  const uint place = place_in_group();
  for (uint first = 0; first < group_size(); first += SHARERS) {
    const bool own = place - first < SHARERS;
    Tally sum;
    sum.red = work_group_reduce_add(own ? tally.red : 0);
    sum.green = work_group_reduce_add(own ? tally.green : 0);
    sum.blue = work_group_reduce_add(own ? tally.blue : 0);
    sum.trail = work_group_reduce_add(own ? tally.trail : 0);
    sum.count = work_group_reduce_add(own ? tally.count : 0);
    if (busy && place == first) store_tally(film, pixel, sum);
  }
}
