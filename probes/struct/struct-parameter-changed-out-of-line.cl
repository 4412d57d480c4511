// @rule A function that changes one member of its struct parameter still sees the others.
// @launch probe(out, other) global 1 local 1
// @expect out uint 1
// @expect other uint 0
typedef struct {
  int changed[1];
  int kept;
} Pair;
__attribute__((noinline)) int kept_of(Pair pair) {
  pair.changed[0] = 1;
  return pair.kept;
}
kernel void probe(global uint* out, global uint* other) {
  const uint id = get_global_id(0);
  uint zeros[2] = {0};
  out[0] = kept_of((Pair){{0}, 1});
  other[0] = zeros[id];
}
