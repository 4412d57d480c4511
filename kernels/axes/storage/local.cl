#define SCENE_PARAMETER global const Row* scene
#define OPEN_SCENE             \
  local Row staged[ROW_COUNT]; \
  stage_scene(scene, staged);  \
  Rows rows = staged

typedef local const Row* Rows;

HELPER Row load_row(Rows rows, uint index) { return rows[index]; }
