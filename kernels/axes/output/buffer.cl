typedef global Tally* Film;

HELPER void store_tally(Film film, uint pixel, Tally tally) { film[GUARD_TALLIES + pixel] = tally; }
