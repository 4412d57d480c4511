// The scene is the first value of a global variable. A store that never happens keeps the compiler
// from taking it for a constant.
#define SCENE_PARAMETER global const Row* unused
#define OPEN_SCENE                                         \
  if (frame.never != 0) scene_rows[frame.never] = *unused; \
  Rows rows = scene_rows

#define ENTRY(x, y, z, w) (Row)(x, y, z, w)
INTERNAL global Row scene_rows[] = {SCENE_ENTRIES};

typedef global const Row* Rows;

HELPER Row load_row(Rows rows, uint index) { return rows[index]; }
