// Every path of the tile lives in global memory. Each round takes those that are queued one bounce
// further, and compacts the survivors into the other queue. Each queue has room for all paths.
typedef Path State;
CHECK_STATE_SIZE;

kernel void begin_paths(KERNEL_PARAMETERS) {
  const uint item = item_number(&work);
  if (item >= work.item_end) return;
  const Pixel pixel = pixel_at(&frame, &work, item % work.pixels);
  Path path = blank_path();
  start_path(&frame, &pixel, work.first_sample + item / work.pixels, all_lanes(), &path);
  states[item] = path;
  queues[item] = item;
}

kernel void extend_paths(KERNEL_PARAMETERS) {
  OPEN_SCENE;
  local uint survivors[MAX_GROUP];
  local uint survivor_count;
  local uint queue_start;
  const uint capacity = work.pixels * work.samples;
  global const uint* waiting = queues + work.round % 2 * capacity;
  global uint* next = queues + (1 - work.round % 2) * capacity;

  const uint place = place_in_group();
  if (place == 0) survivor_count = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint item = item_number(&work);
  if (item < work.item_end) {
    const uint number = waiting[item];
    Path path = states[number];
    const Hit hit = find_hit(rows, &frame, PASS_RAY(path.ray));
    if (interact(rows, &frame, hit, &path)) survivors[atomic_inc(&survivor_count)] = number;
    states[number] = path;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (place == 0) queue_start = atomic_add(counters + PATHS_QUEUED, survivor_count);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (place < survivor_count) next[queue_start + place] = survivors[place];
}

HELPER Path finished_path(Rows rows, const Frame* frame, const Work* work,
                          global const State* states, uint index, uint sample) {
  return states[sample * work->pixels + index];
}
