// @rule A struct reaches a kernel by value, however a host's calling convention would pass it.
// @launch probe(out, char 1, float 2 3, int 4 float 5, uchar 6 7 8, long 9 10) global 1 local 1
// @expect out int 1..10
typedef struct {
  char only;
} Byte;

typedef struct {
  float u, v;
} Pair;

typedef struct {
  int index;
  float distance;
} Hit;

typedef struct {
  uchar channels[3];
} Colour;

typedef struct {
  long key, count;
} Entry;

kernel void probe(global int* out, Byte byte, Pair pair, Hit hit, Colour colour, Entry entry) {
  out[0] = byte.only;
  out[1] = pair.u;
  out[2] = pair.v;
  out[3] = hit.index;
  out[4] = hit.distance;
  for (int i = 0; i < 3; i++) out[5 + i] = colour.channels[i];
  out[8] = entry.key;
  out[9] = entry.count;
}
