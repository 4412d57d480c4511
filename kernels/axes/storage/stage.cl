// The work-group copies the scene to local memory, and waits for the copy at a barrier.
HELPER void stage_scene(global const Row* scene, local Row* staged) {
  for (uint i = place_in_group(); i < ROW_COUNT; i += group_size()) staged[i] = scene[i];
  barrier(CLK_LOCAL_MEM_FENCE);
}
