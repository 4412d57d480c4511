// @rule abs_diff gives the distance between two numbers without overflow.
// @buffer a ulong 0 0xffffffffffffffff 0x8000000080008080 0x7fffffff7fff7f7f 0x8000000000000000 1
// @+ random(26)
// @buffer b ulong 1 0xffffffffffffffff 0x8000000080008080 0x0000000100010101 0xffffffffffffffff 0
// @+ random(26)
// @launch probe(out, a, b) global 256 local 16
// @expect out uchar abs_diff(a, b) ushort abs_diff(a, b) uint abs_diff(a, b) ulong abs_diff(a, b)
#define AT(type, bytes) ((global type*)(bytes))[id]
#define APPLY(function, type)                                                      \
  if (id < 256 / sizeof(type)) AT(type, out) = function(AT(type, a), AT(type, b)); \
  out += 256

kernel void probe(global uchar* out, global uchar* a, global uchar* b) {
  size_t id = get_global_id(0);
  APPLY(abs_diff, uchar);
  APPLY(abs_diff, ushort);
  APPLY(abs_diff, uint);
  APPLY(abs_diff, ulong);
}
