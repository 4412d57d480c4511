// A storage file says how the scene reaches a kernel (SCENE_PARAMETER), what the kernel does
// first to get its `rows` (OPEN_SCENE), and how one row is read.
#define SCENE_PARAMETER global const Row* restrict scene
#define OPEN_SCENE Rows rows = scene

typedef global const Row* Rows;

HELPER Row load_row(Rows rows, uint index) { return rows[index]; }
