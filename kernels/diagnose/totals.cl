// Adds up red, green, blue and the count of samples over a film, one to a work-item. Inexact
// arithmetic has no bits to expect, but it must leave the picture as bright as it should be.
kernel void add_up(global const ulong* film, uint first, uint pixels, global ulong* totals) {
  const uint column = get_global_id(0);
  ulong total = 0;
  for (uint pixel = first; pixel < first + pixels; pixel++) {
    total += film[4 * pixel + column] >> (column == 3 ? 32 : 0);
  }
  totals[column] = total;
}
