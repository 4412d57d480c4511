// Random numbers are a function of seed, pixel, sample, depth and dimension.

// Two rounds of multiply and xorshift, with low-bias constants from the hash-prospector project.
HELPER Word mix_bits(Word x) {
  const Word a = (x ^ (x >> 16)) * 0x21f0aaadu;
  const Word b = (a ^ (a >> 15)) * 0x735a2d97u;
  return b ^ (b >> 15);
}

// The pixel at an index into the tile.
HELPER Pixel pixel_at(const Frame* frame, const Work* work, Word index) {
  const Word row = index / work->width;
  const Word x = index - row * work->width + work->left;
  const Word y = row + work->top;
  const Word key = mix_bits((y * frame->image_width + x) ^ mix_bits(word(~frame->seed)));
  // A stride of its own keeps two pixels apart even where their paths draw the same key.
  const Pixel pixel = {to_real(x), to_real(y), key, mix_bits(key + frame->seed) | 1u};
  return pixel;
}

HELPER Word path_key(const Pixel* pixel, Word sample) {
  return mix_bits(pixel->key + sample * 0x9e3779b9u);
}

#define DRAW_SCATTER 1u
#define DRAW_LIGHT 2u
#define DRAW_AIM 3u
#define DIMENSIONS 3u

HELPER Word draw(const Path* path, uint dimension) {
  return mix_bits(path->key + (path->depth * DIMENSIONS + dimension) * path->stride);
}

// A second number for the price of a product. With the first it forms an even lattice: the
// multiplier is from Steele and Vigna's search for spectrally good ones.
HELPER Word partner(Word bits) { return bits * 0x915f77f5u; }

// From 0 up to, but never, 1.
HELPER Real fraction(Word bits) { return to_real(bits >> 8) * 0x1p-24f; }
