// @rule A store through a pointer to one of two members reaches the one that was chosen.
// @launch probe(out) global 2 local 2
// @expect out uint 0 1
typedef struct {
  uint a;
} Inner;
typedef struct {
  Inner inner;
  uint b;
} Outer;
kernel void probe(global uint* restrict out) {
  const uint id = get_global_id(0);
  Outer outer = {{0}};
  uint* chosen = (int)id ? &outer.b : &outer.inner.a;
  *chosen = outer.b != 1;
  out[id] = outer.b;
}
