// Neighbouring work-items add their tallies pairwise in local memory.
#define ITEMS_PER_PIXEL SHARERS
#define DELIVER(film, pixel, busy, tally) \
  local Tally shared[MAX_GROUP];          \
  reduce_and_store(shared, film, pixel, busy, tally)

HELPER void reduce_and_store(local Tally* shared, Film film, uint pixel, bool busy, Tally tally) {
  const uint place = place_in_group();
  shared[place] = tally;
  for (uint reach = SHARERS / 2; reach > 0; reach /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (place % SHARERS < reach) {
      shared[place].red += shared[place + reach].red;
      shared[place].green += shared[place + reach].green;
      shared[place].blue += shared[place + reach].blue;
      shared[place].trail += shared[place + reach].trail;
      shared[place].count += shared[place + reach].count;
    }
  }
  if (busy && place % SHARERS == 0) store_tally(film, pixel, shared[place]);
}
