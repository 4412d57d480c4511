// A generic pointer leads some work-items to the scene in local memory, and the others to global.
#define SCENE_PARAMETER global const Row* scene
#define OPEN_SCENE             \
  local Row staged[ROW_COUNT]; \
  stage_scene(scene, staged);  \
  Rows rows = place_in_group() % 3 == 0 ? (Rows)staged : (Rows)scene

typedef const Row* Rows;

HELPER Row load_row(Rows rows, uint index) { return rows[index]; }
