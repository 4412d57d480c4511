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

// Watches the values at the surface in the lanes `met`, and those of the new ray in the lanes
// `left`. `depth` is the path's before the bounce.
HELPER void watch_bounce(const Frame* frame, Hit hit, Word depth, Mask alive, Mask met, Mask left,
                         Path* path) {
  Word place = depth * (uint)BOUNCE_COUNT + (uint)CAMERA_COUNT;
  const Word goes_on = pick_word(alive, word(1u), word(0u));
  Mask chosen = met;
  SURFACE_VALUES
  chosen = left;
  ONWARD_VALUES
}

HELPER Mask watched_interact(Rows rows, const Frame* frame, Hit hit, Path* path) {
  const Word depth = path->depth;
  const Mask alive = interact(rows, frame, hit, path);
  watch_bounce(frame, hit, depth, alive, hit.sphere != NO_SPHERE, alive, path);
  return alive;
}

HELPER void watched_touch(Rows rows, const Frame* frame, Bounce* bounce, Path* path) {
  touch(rows, frame, bounce, path);
  watch_bounce(frame, bounce->hit, path->depth, bounce->alive, bounce->hit.sphere != NO_SPHERE,
               !all_lanes(), path);
}

HELPER void watched_depart(const Frame* frame, const Bounce* bounce, Path* path) {
  const Word depth = path->depth;
  depart(frame, bounce, path);
  watch_bounce(frame, bounce->hit, depth, bounce->alive, !all_lanes(), bounce->alive, path);
}

#define start_path watched_start_path
#define interact watched_interact
#define touch watched_touch
#define depart watched_depart
