// @rule add_sat and sub_sat stop at the limits of the type.
// @buffer a ulong 0 0xffffffffffffffff 0x8000000080008080 0x7fffffff7fff7f7f 0x8000000000000000 1
// @+ random(26)
// @buffer b ulong 1 0xffffffffffffffff 0x8000000080008080 0x0000000100010101 0xffffffffffffffff 0
// @+ random(26)
// @launch probe(out, a, b) global 256 local 16
// @expect out char add_sat(a, b) uchar add_sat(a, b) short add_sat(a, b) ushort add_sat(a, b) int
// @+ add_sat(a, b) uint add_sat(a, b) long add_sat(a, b) ulong add_sat(a, b)
// @+ char sub_sat(a, b) uchar sub_sat(a, b) short sub_sat(a, b) ushort sub_sat(a, b) int
// @+ sub_sat(a, b) uint sub_sat(a, b) long sub_sat(a, b) ulong sub_sat(a, b)
#define AT(type, bytes) ((global type*)(bytes))[id]
#define APPLY(function, type)                                                      \
  if (id < 256 / sizeof(type)) AT(type, out) = function(AT(type, a), AT(type, b)); \
  out += 256

kernel void probe(global uchar* out, global uchar* a, global uchar* b) {
  size_t id = get_global_id(0);
  APPLY(add_sat, char);
  APPLY(add_sat, uchar);
  APPLY(add_sat, short);
  APPLY(add_sat, ushort);
  APPLY(add_sat, int);
  APPLY(add_sat, uint);
  APPLY(add_sat, long);
  APPLY(add_sat, ulong);
  APPLY(sub_sat, char);
  APPLY(sub_sat, uchar);
  APPLY(sub_sat, short);
  APPLY(sub_sat, ushort);
  APPLY(sub_sat, int);
  APPLY(sub_sat, uint);
  APPLY(sub_sat, long);
  APPLY(sub_sat, ulong);
}
