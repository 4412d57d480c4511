// Each sub-group takes room in the queue for its own survivors.
#define OPEN_QUEUE uint survivor = UINT_MAX
#define KEEP(number) survivor = number
#define CLOSE_QUEUE(next, length) append(next, length, survivor)

HELPER void append(global uint* next, volatile global uint* length, uint survivor) {
  const uint2 counts = count_alive(survivor != UINT_MAX);
  uint start = 0;
  if (get_sub_group_local_id() == 0) start = atomic_add(length, counts.y);
  start = sub_group_broadcast(start, 0u);
  if (survivor != UINT_MAX) next[start + counts.x] = survivor;
}
