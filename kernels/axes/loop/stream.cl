// The regenerating loop. Each lane is one of work->slots slots, and traces every sample of pixels
// slot, slot + slots, slot + 2 slots and so on. It starts a new path as soon as one ends, so lanes
// do not wait for each other, and it can stop after any bounce and go on later.
typedef struct {
  Path path;
  Pixel pixel;
  Sums sums;
  Word index;   // of the pixel; past the tile's end in a lane that has finished
  Word sample;  // counted from work->first_sample
} Stream;

HELPER Stream open_stream(const Frame* frame, const Work* work, uint item) {
  const Word index = lane_numbers() + item * LANES;
  Stream stream = {blank_path(), pixel_at(frame, work, index), no_sums(), index, word(0u)};
  start_path(frame, &stream.pixel, word(work->first_sample), all_lanes(), &stream.path);
  return stream;
}

// Stores the pixels that are complete, and moves their lanes on.
HELPER void next_pixel(const Frame* frame, const Work* work, Film film, Mask complete,
                       Stream* stream) {
  Sums* const sums = &stream->sums;
  uint index[LANES], trail[LANES], count[LANES];
  ulong red[LANES], green[LANES], blue[LANES];
  unpack_words(pick_word(complete, stream->index, word(work->pixels)), index);
  unpack_words(sums->trail, trail);
  unpack_words(sums->count, count);
  unpack_wides(sums->red, red);
  unpack_wides(sums->green, green);
  unpack_wides(sums->blue, blue);
  for (uint lane = 0; lane < LANES; lane++) {
    const Tally tally = {red[lane], green[lane], blue[lane], trail[lane], count[lane]};
    if (index[lane] < work->pixels) store_tally(film, index[lane], tally);
  }

  const Wide kept = widen(pick_word(complete, word(1u), word(0u))) - 1;
  sums->red &= kept;
  sums->green &= kept;
  sums->blue &= kept;
  sums->trail = pick_word(complete, word(0u), sums->trail);
  sums->count = pick_word(complete, word(0u), sums->count);
  stream->sample = pick_word(complete, word(0u), stream->sample);
  stream->index = pick_word(complete, stream->index + work->slots, stream->index);
  stream->pixel = pixel_at(frame, work, stream->index);
}

// Adds the paths that have ended to their pixels. Returns 1 in each lane whose path counted.
HELPER Word end_paths(const Frame* frame, const Work* work, Film film, Mask ended, Stream* stream) {
  const Mask counted = ended & (stream->index < work->pixels);
  add_path(&stream->sums, counted, &stream->path);
  const Word ones = pick_word(counted, word(1u), word(0u));
  stream->sample += ones;
  const Mask complete = stream->sample == work->samples;
  if (any_lane(complete)) next_pixel(frame, work, film, complete, stream);
  return ones;
}

HELPER void start_next_paths(const Frame* frame, const Work* work, Mask ended, Stream* stream) {
  start_path(frame, &stream->pixel, stream->sample + work->first_sample, ended, &stream->path);
}

HELPER uint sum_of_lanes(Word counts) {
  uint each[LANES];
  unpack_words(counts, each);
  uint total = 0;
  for (uint lane = 0; lane < LANES; lane++) total += each[lane];
  return total;
}

// Not a function, since the loop would then no longer bring out D14.
#define GOES_ON(step) (step < work->steps && any_lane(stream->index < work->pixels))

// Goes on for at most work->steps bounces. Returns how many paths ended.
HELPER uint run_stream(Rows rows, const Frame* frame, const Work* work, Film film, Stream* stream) {
  Path* const path = &stream->path;
  Word finished = word(0u);
  for (uint step = 0; GOES_ON(step); step++) {
    Hit hit = find_hit(rows, frame, PASS_RAY(path->ray));
    // Under an open sky, a warp's lanes would take turns to miss and to meet a surface. One that
    // begins again at once keeps in step with the others for the costly part.
    while (SKIPS_MISSES && any_lane(hit.sphere == NO_SPHERE) && GOES_ON(++step)) {
      finished += end_paths(frame, work, film, all_lanes(), stream);
      start_next_paths(frame, work, all_lanes(), stream);
      hit = find_hit(rows, frame, PASS_RAY(path->ray));
    }
    const Mask ended = !interact(rows, frame, hit, path);
    if (!any_lane(ended)) continue;
    finished += end_paths(frame, work, film, ended, stream);
    start_next_paths(frame, work, ended, stream);
  }
  return sum_of_lanes(finished);
}
