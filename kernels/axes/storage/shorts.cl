// The scene's bits lie scattered through 32 KB of signed shorts at program scope.
#define SCENE_PARAMETER global const Row* unused
#define OPEN_SCENE Rows rows = scene_shorts

INTERNAL constant short scene_shorts[SHORT_COUNT] = {SCENE_SHORTS};

typedef constant short* Rows;

HELPER uint load_short(Rows rows, uint index) {
  return (ushort)rows[index * SHORT_STRIDE % SHORT_COUNT];
}

HELPER float load_float(Rows rows, uint index) {
  return as_float(load_short(rows, 2 * index) | load_short(rows, 2 * index + 1) << 16);
}

HELPER Row load_row(Rows rows, uint index) {
  return (Row)(load_float(rows, 4 * index), load_float(rows, 4 * index + 1),
               load_float(rows, 4 * index + 2), load_float(rows, 4 * index + 3));
}
