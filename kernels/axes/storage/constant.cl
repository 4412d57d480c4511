#define SCENE_PARAMETER constant Row* scene
#define OPEN_SCENE Rows rows = scene

typedef constant Row* Rows;

HELPER Row load_row(Rows rows, uint index) { return rows[index]; }
