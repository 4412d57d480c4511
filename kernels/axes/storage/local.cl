// The work-group copies the scene to local memory, and waits for the copy at a barrier.
#define SCENE_PARAMETER global const Row* scene
#define OPEN_SCENE             \
  local Row staged[ROW_COUNT]; \
  stage_scene(scene, staged);  \
  Rows rows = staged

typedef local const Row* Rows;

HELPER void stage_scene(global const Row* scene, local Row* staged) {
  for (uint i = place_in_group(); i < ROW_COUNT; i += group_size()) staged[i] = scene[i];
  barrier(CLK_LOCAL_MEM_FENCE);
}

HELPER Row load_row(Rows rows, uint index) { return rows[index]; }
