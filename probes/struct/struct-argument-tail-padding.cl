// @rule An argument's size is that of its type, and a struct's size includes the padding at its
// @+ end.
// @launch probe(out, long 1 int 2 ?) global 1 local 1
// @expect out int 1 2 16
typedef struct {
  long key;
  int count;
} Entry;

kernel void probe(global int* out, Entry entry) {
  out[0] = entry.key;
  out[1] = entry.count;
  out[2] = sizeof entry;
}
