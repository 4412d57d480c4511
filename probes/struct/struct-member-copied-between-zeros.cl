// @rule Assigning one member of a struct leaves the other as it was initialised.
// @launch probe(out) global 1 local 1
// @expect out uint 0 0
typedef struct {
  uint a;
} Inner;
typedef struct {
  Inner inner;
  int last;
} Outer;
kernel void probe(global Outer* out) {
  Outer first = {{0}};
  Outer second = {{0}};
  first.inner = second.inner;
  out[0] = first;
}
