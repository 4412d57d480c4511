// As regenerating.cl, but a work-item takes several streams through each step of a bounce in turn.
// One stream's steps form a long chain; a CPU that runs out of order overlaps different streams'.
#define EACH_STREAM _Pragma("nounroll") for (uint i = 0; i < INTERLEAVED; i++)

typedef Stream State;
CHECK_STATE_SIZE;

HELPER bool any_busy(const Work* work, const Stream* streams) {
  Mask busy = streams[0].index < work->pixels;
  for (uint i = 1; i < INTERLEAVED; i++) busy |= streams[i].index < work->pixels;
  return any_lane(busy);
}

kernel void run_streams(KERNEL_PARAMETERS) {
  OPEN_SCENE;
  const uint item = item_number(&work);
  if (item >= work.item_end) return;

  Stream streams[INTERLEAVED];
  const uint first = item * INTERLEAVED;
  if (work.round == 0) {
    EACH_STREAM streams[i] = open_stream(&frame, &work, first + i);
  } else {
    EACH_STREAM streams[i] = states[first + i];
  }

  Word finished = word(0u);
  for (uint step = 0; step < work.steps && any_busy(&work, streams); step++) {
    Bounce bounces[INTERLEAVED];
    EACH_STREAM bounces[i].hit = nearest_wall(rows, &frame, PASS_RAY(streams[i].path.ray));
    EACH_STREAM find_ball(rows, &frame, PASS_RAY(streams[i].path.ray), &bounces[i].hit);
    EACH_STREAM arrive(rows, &frame, &bounces[i], &streams[i].path);
    EACH_STREAM touch(rows, &frame, &bounces[i], &streams[i].path);
    EACH_STREAM aim(&bounces[i], &streams[i].path);
    Mask ended[INTERLEAVED];
    EACH_STREAM {
      ended[i] = !bounces[i].alive;
      finished += end_paths(&frame, &work, film, ended[i], &streams[i]);
    }
    EACH_STREAM {
      depart(&frame, &bounces[i], &streams[i].path);
      start_next_paths(&frame, &work, ended[i], &streams[i]);
    }
  }

  EACH_STREAM states[first + i] = streams[i];
  atomic_add(counters + PATHS_FINISHED, sum_of_lanes(finished));
  atomic_inc(counters + ITEMS_RUN);
  if (!any_busy(&work, streams)) atomic_inc(counters + ITEMS_DONE);
}
