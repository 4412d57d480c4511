// @rule A union keeps all the bytes of its stored member, even where another member has padding.
// @launch probe(out) global 2 local 2
// @expect out uint 0 1
typedef struct {
  short small;
  uint large;
} Padded;
typedef union {
  float real;
  Padded padded;
} Either;
__attribute__((noinline)) float real_of(Either either) { return either.real; }
kernel void probe(global uint* out) {
  const uint id = get_global_id(0);
  out[id] = real_of((Either){id});
}
