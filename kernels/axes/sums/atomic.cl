// Work-items add their tallies to a zeroed film with 32-bit atomics.
#define ITEMS_PER_PIXEL SHARERS
#define DELIVER(film, pixel, busy, tally) \
  if (busy) add_atomically((volatile global uint*)(film + GUARD_TALLIES + pixel), tally)

// Whoever makes the low word wrap carries into the high one.
HELPER void add_wide(volatile global uint* halves, ulong value) {
  const uint low = (uint)value;
  const uint before = atomic_add(halves, low);
  atomic_add(halves + 1, (uint)(value >> 32) + (before + low < before ? 1 : 0));
}

HELPER void add_atomically(volatile global uint* words, Tally tally) {
  add_wide(words, tally.red);
  add_wide(words + 2, tally.green);
  add_wide(words + 4, tally.blue);
  atomic_add(words + 6, tally.trail);
  atomic_add(words + 7, tally.count);
}
