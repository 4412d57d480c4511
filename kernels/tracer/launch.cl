// Every kernel takes the same parameters, and numbers its work-items alike in one dimension or two.
#define KERNEL_PARAMETERS                                                            \
  SCENE_PARAMETER, Frame frame, Work work, Film film, global State *restrict states, \
      global uint *restrict queues, volatile global uint *counters

// Taking the offset from the host, not from get_global_offset(), exposes a driver that drops it.
HELPER uint item_number(const Work* work) {
  const uint x = get_global_id(0) - work->offset[0];
  const uint y = get_global_id(1) - work->offset[1];
  return work->first_item + y * (uint)get_global_size(0) + x;
}

HELPER uint place_in_group(void) { return get_local_id(1) * get_local_size(0) + get_local_id(0); }
HELPER uint group_size(void) { return get_local_size(0) * get_local_size(1); }

// Fails to compile if the host would allocate too little.
#define CHECK_STATE_SIZE \
  typedef char state_fits[sizeof(State) <= STATE_BYTES * sizeof(Real) / 4 ? 1 : -1]
