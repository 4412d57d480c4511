// Two texels of four 32-bit words hold a tally.
#define Film write_only image2d_t

HELPER void store_tally(Film film, uint pixel, Tally tally) {
  const uint texel = 2 * (GUARD_TALLIES + pixel);
  const int2 place = (int2)(texel % IMAGE_WIDTH, texel / IMAGE_WIDTH);
  write_imageui(film, place, (uint4)(tally.red, tally.red >> 32, tally.green, tally.green >> 32));
  write_imageui(film, place + (int2)(1, 0),
                (uint4)(tally.blue, tally.blue >> 32, tally.trail, tally.count));
}
