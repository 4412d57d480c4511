// Adds a tile, which starts after its guard band, to the film's pixels from `first` on.
kernel void accumulate(global const Total* tile, uint guard, uint first, global Total* film,
                       uint pixels) {
  const uint pixel = get_global_id(0);
  if (pixel >= pixels) return;
  global const Total* const part = tile + guard + pixel;
  global Total* const total = film + first + pixel;
  total->red += part->red;
  total->green += part->green;
  total->blue += part->blue;
  total->trail += part->trail;
  total->count += part->count;
}
