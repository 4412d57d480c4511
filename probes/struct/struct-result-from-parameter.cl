// @rule A function returns every member of its result, whatever its parameter held.
// @buffer out uint 7 7 7 7 ulong 7
// @launch probe(out) global 1 local 1
// @expect out uint 0 6 2 uchar ?*4 ulong 1
typedef struct {
  uint a;
  uint b;
  uint c;
  ulong d;
} Record;
__attribute__((noinline)) Record with_first_of(Record given) { return (Record){given.a, 6, 2, 1}; }
kernel void probe(global Record* out) { out[0] = with_first_of((Record){0}); }
