// @rule mad_sat saturates a * b + c as a whole, and not the product first.
// @buffer a ulong 0 0xffffffffffffffff 0x8000000080008080 0x7fffffff7fff7f7f 0x8000000000000000 1
// @+ random(26)
// @buffer b ulong 1 0xffffffffffffffff 0x8000000080008080 0x0000000100010101 0xffffffffffffffff 0
// @+ random(26)
// @buffer c ulong random(32)
// @launch probe(out, a, b, c) global 256 local 16
// @expect out char mad_sat(a, b, c) uchar mad_sat(a, b, c) short mad_sat(a, b, c) ushort
// @+ mad_sat(a, b, c) int mad_sat(a, b, c) uint mad_sat(a, b, c) long mad_sat(a, b, c) ulong
// @+ mad_sat(a, b, c)
#define AT(type, bytes) ((global type*)(bytes))[id]
#define APPLY(function, type)                                                                   \
  if (id < 256 / sizeof(type)) AT(type, out) = function(AT(type, a), AT(type, b), AT(type, c)); \
  out += 256

kernel void probe(global uchar* out, global uchar* a, global uchar* b, global uchar* c) {
  size_t id = get_global_id(0);
  APPLY(mad_sat, char);
  APPLY(mad_sat, uchar);
  APPLY(mad_sat, short);
  APPLY(mad_sat, ushort);
  APPLY(mad_sat, int);
  APPLY(mad_sat, uint);
  APPLY(mad_sat, long);
  APPLY(mad_sat, ulong);
}
