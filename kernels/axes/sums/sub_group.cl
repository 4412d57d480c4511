// A sub-group sums its tallies one pixel at a time. Any work-items may make up a sub-group, so
// another may have more of the same pixel, and the sum is added to the film.
#define ITEMS_PER_PIXEL SHARERS
#define DELIVER(film, pixel, busy, tally) reduce_and_add(film, busy ? pixel : UINT_MAX, tally)

HELPER void reduce_and_add(Film film, uint own_pixel, Tally tally) {
  for (uint round = 0; round < get_sub_group_size(); round++) {
    const uint pixel = sub_group_reduce_min(own_pixel);
    if (pixel == UINT_MAX) break;
    const bool own = own_pixel == pixel;
    Tally sum;
    sum.red = sub_group_reduce_add(own ? tally.red : 0);
    sum.green = sub_group_reduce_add(own ? tally.green : 0);
    sum.blue = sub_group_reduce_add(own ? tally.blue : 0);
    sum.trail = sub_group_reduce_add(own ? tally.trail : 0);
    sum.count = sub_group_reduce_add(own ? tally.count : 0);
    if (get_sub_group_local_id() == 0) add_tally(film, pixel, sum);
    if (own) own_pixel = UINT_MAX;
  }
}
