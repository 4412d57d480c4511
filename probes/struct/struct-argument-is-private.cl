// @rule A kernel's arguments are in private memory, so each work-item changes its own copy.
// @launch probe(out, uint 1 2 3 4 5 6) global 8 local 4
// @expect out uint 191 291 391 491 591 691 191 291
typedef struct {
  uint counts[6];
} Table;

kernel void probe(global uint* out, Table table) {
  uint id = get_global_id(0), sum = 0;
  table.counts[id % 6] += 100;
  for (uint i = 0; i < 6; i++) sum += table.counts[i] * (i + 1);
  out[id] = sum;
}
