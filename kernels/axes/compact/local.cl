// A compact file says how a wavefront queues the paths that go on. Every work-item of the group
// calls OPEN_QUEUE, then KEEP if its path does, then CLOSE_QUEUE.
#define OPEN_QUEUE                     \
  local uint survivors[MAX_GROUP];     \
  local uint survivor_count;           \
  local uint queue_start;              \
  const uint place = place_in_group(); \
  if (place == 0) survivor_count = 0;  \
  barrier(CLK_LOCAL_MEM_FENCE)

#define KEEP(number) survivors[atomic_inc(&survivor_count)] = number

#define CLOSE_QUEUE(next, length)                                   \
  barrier(CLK_LOCAL_MEM_FENCE);                                     \
  if (place == 0) queue_start = atomic_add(length, survivor_count); \
  barrier(CLK_LOCAL_MEM_FENCE);                                     \
  if (place < survivor_count) next[queue_start + place] = survivors[place]
