// How many of the sub-group are alive before this work-item, and in all.
HELPER uint2 count_alive(bool alive) {
  const uint before = sub_group_scan_exclusive_add(alive ? 1u : 0u);
  return (uint2)(before, sub_group_broadcast(before + alive, get_sub_group_size() - 1));
}
