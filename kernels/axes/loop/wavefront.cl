// Every path of the tile lives in global memory. Each round takes those that are queued one bounce
// further, and compacts the survivors into the other queue. Each queue has room for all paths.
typedef struct {
  Path path __attribute__((aligned(16)));  // so that a GPU moves it in a few wide pieces
} State;
CHECK_STATE_SIZE;

kernel void begin_paths(KERNEL_PARAMETERS) {
  const uint item = item_number(&work);
  if (item >= work.item_end) return;
  const Pixel pixel = pixel_at(&frame, &work, item % work.pixels);
  Path path = blank_path();
  start_path(&frame, &pixel, work.first_sample + item / work.pixels, all_lanes(), &path);
  states[item].path = path;
  queues[item] = item;
}

kernel void extend_paths(KERNEL_PARAMETERS) {
  OPEN_SCENE;
  const uint capacity = work.pixels * work.samples;
  global const uint* waiting = queues + work.round % 2 * capacity;
  global uint* next = queues + (1 - work.round % 2) * capacity;
  OPEN_QUEUE;

  const uint item = item_number(&work);
  if (item < work.item_end) {
    const uint number = waiting[item];
    Path path = states[number].path;
    const Hit hit = find_hit(rows, &frame, PASS_RAY(path.ray));
    if (interact(rows, &frame, hit, &path)) KEEP(number);
    states[number].path = path;
  }
  CLOSE_QUEUE(next, counters + PATHS_QUEUED);
}

HELPER Path finished_path(Rows rows, const Frame* frame, const Work* work,
                          global const State* states, uint index, uint sample) {
  return states[sample * work->pixels + index].path;
}
