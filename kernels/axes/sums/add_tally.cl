// Whoever makes the low word wrap carries into the high one.
HELPER void add_wide(Counter halves, ulong value) {
  const uint low = (uint)value;
  const uint before = add_word(halves, low);
  add_word(halves + 1, (uint)(value >> 32) + (before + low < before ? 1 : 0));
}

// Adds to a film that starts at zero, with 32-bit atomics.
HELPER void add_tally(Film film, uint pixel, Tally tally) {
  const Counter words = (Counter)(film + GUARD_TALLIES + pixel);
  add_wide(words, tally.red);
  add_wide(words + 2, tally.green);
  add_wide(words + 4, tally.blue);
  add_word(words + 6, tally.trail);
  add_word(words + 7, tally.count);
}
