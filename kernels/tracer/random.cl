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

#define DRAW_HEIGHT 1u
#define DRAW_TURN 2u  // the upper half; the lower half is for roulette
#define DRAW_LIGHT_HEIGHT 3u
#define DRAW_LIGHT_TURN 4u
#define DRAW_LIGHT 5u
#define DRAW_FILTER 6u
#define DIMENSIONS 6u

HELPER Word draw(const Path* path, uint dimension) {
  return mix_bits(path->key + (path->depth * DIMENSIONS + dimension) * path->stride);
}

// From 0 up to, but never, 1.
HELPER Real fraction(Word bits) { return to_real(bits >> 8) * 0x1p-24f; }
