// The highest level whose least mean, in quanta, the pixel reaches. It is all in integers, so that
// every device and the host (src/interop/tone.cpp) show the same texels.
uint level_of(global const ulong* least_means, ulong sum, uint count) {
  uint level = 0;
  for (uint step = 128; step > 0; step >>= 1) {
    if (sum >= least_means[level + step] * count) level += step;
  }
  return count == 0 ? 0 : level;
}

kernel void make_texels(global const Total* film, global const ulong* least_means, uint width,
                        uint pixels, TARGET target) {
  const uint pixel = get_global_id(0);
  if (pixel >= pixels) return;
  global const Total* const total = film + pixel;
  const uint4 texel = (uint4)(level_of(least_means, total->red, total->count),
                              level_of(least_means, total->green, total->count),
                              level_of(least_means, total->blue, total->count), 255);
  store_texel(target, pixel, width, texel);
}
