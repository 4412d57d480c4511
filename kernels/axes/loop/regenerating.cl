// Runs each work-item's stream for a bounded number of bounces, and keeps it for the next launch.
// The counters tell the host when all is done, and that no work-item was left out.
typedef Stream State;
CHECK_STATE_SIZE;

kernel void run_streams(KERNEL_PARAMETERS) {
  OPEN_SCENE;
  const uint item = item_number(&work);
  if (item >= work.item_end) return;

  Stream stream;
  if (work.round == 0) {
    stream = open_stream(&frame, &work, item);
  } else {
    stream = states[item];
  }
  const uint finished = run_stream(rows, &frame, &work, film, &stream);
  states[item] = stream;
  atomic_add(counters + PATHS_FINISHED, finished);
  atomic_inc(counters + ITEMS_RUN);
  if (!any_lane(stream.index < work.pixels)) atomic_inc(counters + ITEMS_DONE);
}
