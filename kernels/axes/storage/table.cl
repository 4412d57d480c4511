// The scene is written into the source as smallpt writes it: a table of structs at program scope.
#define SCENE_PARAMETER global const Row* unused
#define OPEN_SCENE Rows rows = scene_table

typedef struct {
  float3 vector;
  float scalar;
} Entry;

#define ENTRY(x, y, z, w) {(float3)(x, y, z), w}
INTERNAL constant Entry scene_table[] = {SCENE_ENTRIES};

typedef constant Entry* Rows;

HELPER Row load_row(Rows rows, uint index) { return (Row)(rows[index].vector, rows[index].scalar); }
