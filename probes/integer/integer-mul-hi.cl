// @rule mul_hi gives the upper half of the full product, signed or unsigned.
// @buffer a ulong 0 0xffffffffffffffff 0x8000000080008080 0x7fffffff7fff7f7f 0x8000000000000000 1
// @+ random(26)
// @buffer b ulong 1 0xffffffffffffffff 0x8000000080008080 0x0000000100010101 0xffffffffffffffff 0
// @+ random(26)
// @launch probe(out, a, b) global 256 local 16
// @expect out char mul_hi(a, b) uchar mul_hi(a, b) short mul_hi(a, b) ushort mul_hi(a, b) int
// @+ mul_hi(a, b) uint mul_hi(a, b) long mul_hi(a, b) ulong mul_hi(a, b)
#define AT(type, bytes) ((global type*)(bytes))[id]
#define APPLY(function, type)                                                      \
  if (id < 256 / sizeof(type)) AT(type, out) = function(AT(type, a), AT(type, b)); \
  out += 256

kernel void probe(global uchar* out, global uchar* a, global uchar* b) {
  size_t id = get_global_id(0);
  APPLY(mul_hi, char);
  APPLY(mul_hi, uchar);
  APPLY(mul_hi, short);
  APPLY(mul_hi, ushort);
  APPLY(mul_hi, int);
  APPLY(mul_hi, uint);
  APPLY(mul_hi, long);
  APPLY(mul_hi, ulong);
}
