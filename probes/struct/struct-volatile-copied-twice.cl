// @rule Each copy of a volatile struct has the values of its members.
// @launch probe(zeros, out) global 1 local 1
// @expect zeros ushort 0 uchar ?*2 uint 0 ulong 0 0 uint 0 uchar ?*4
// @expect out ushort 2 uchar ?*2 uint 6 ulong 1 1 uint 0 uchar ?*4
typedef struct {
  ushort a;
  uint b;
  ulong c;
  ulong d;
  uint e;
} Record;
void change_copy(Record unused, Record copy) { copy.d = 0; }
kernel void probe(global Record* zeros, global Record* out) {
  const uint id = get_global_id(0);
  volatile Record original = {2, 6, 1, 1, id};
  Record first = original;
  Record second = original;
  change_copy((int)id ? second : (Record){1, 0, 1, 3, 1}, (Record){0, 3, 0, first.a, 1});
  zeros[0] = (Record){0};
  out[0] = second;
}
