// Stands between the loops and the stages, and folds one path's values, from frame->watched_first
// up to frame->watched_end, into its trail. The trail reaches the film in every loop shape, so no
// kernel needs another buffer. A single value is left as it is, plus one.

HELPER void watch(const Frame* frame, Mask chosen, Word place, Word bits, Path* path) {
  const Mask folds = chosen & (path->key == frame->watched_key) & (place >= frame->watched_first) &
                     (place < frame->watched_end);
  const uint factor = frame->watched_end - frame->watched_first == 1 ? 0 : WATCH_FACTOR;
  path->trail = pick_word(folds, path->trail * factor + bits + 1u, path->trail);
}

#define WORD(stage, value)                  \
  watch(frame, chosen, place, value, path); \
  place += 1u;
#define REAL(stage, value) WORD(stage, watched_bits(value))

HELPER void watched_start_path(const Frame* frame, const Pixel* pixel, Word sample, Mask chosen,
                               Path* path) {
  start_path(frame, pixel, sample, chosen, path);
  Word place = word(0u);
  CAMERA_VALUES
}

HELPER Mask watched_interact(Rows rows, const Frame* frame, Hit hit, Path* path) {
  Word place = path->depth * (uint)BOUNCE_COUNT + (uint)CAMERA_COUNT;
  const Mask alive = interact(rows, frame, hit, path);
  const Word goes_on = pick_word(alive, word(1u), word(0u));
  Mask chosen = hit.sphere != NO_SPHERE;
  SURFACE_VALUES
  chosen = alive;
  ONWARD_VALUES
  return alive;
}

#define start_path watched_start_path
#define interact watched_interact
