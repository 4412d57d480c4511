// @rule The attribute packed removes padding, and aligned raises an alignment.
// @buffer tight uchar 1, 2 1 0 0, 3 0, 4, 5 1 0 0, 6 0
// @buffer loose int 7 ?*7 8 ?*7, 9 ?*7 10 ?*7
// @launch probe(out, tight, loose) global 2 local 2
// @expect out int 1 258 3 7 8 7 64, 4 261 6 9 10 7 64
typedef struct __attribute__((packed)) {
  uchar tag;
  int count;
  short kind;
} Tight;

typedef struct {
  int first;
  int second __attribute__((aligned(32)));
} Loose;

kernel void probe(global int* out, global const Tight* tight, global const Loose* loose) {
  size_t id = get_global_id(0);
  out += 7 * id;
  out[0] = tight[id].tag;
  out[1] = tight[id].count;
  out[2] = tight[id].kind;
  out[3] = loose[id].first;
  out[4] = loose[id].second;
  out[5] = sizeof(Tight);
  out[6] = sizeof(Loose);
}
