// @rule hadd and rhadd halve a sum that does not overflow.
// @buffer a ulong 0 0xffffffffffffffff 0x8000000080008080 0x7fffffff7fff7f7f 0x8000000000000000 1
// @+ random(26)
// @buffer b ulong 1 0xffffffffffffffff 0x8000000080008080 0x0000000100010101 0xffffffffffffffff 0
// @+ random(26)
// @launch probe(out, a, b) global 256 local 16
// @expect out char hadd(a, b) ushort hadd(a, b) int hadd(a, b) uint hadd(a, b) long hadd(a, b)
// @+ ulong hadd(a, b)
// @+ char rhadd(a, b) ushort rhadd(a, b) int rhadd(a, b) uint rhadd(a, b) long rhadd(a, b) ulong
// @+ rhadd(a, b)
#define AT(type, bytes) ((global type*)(bytes))[id]
#define APPLY(function, type)                                                      \
  if (id < 256 / sizeof(type)) AT(type, out) = function(AT(type, a), AT(type, b)); \
  out += 256

kernel void probe(global uchar* out, global uchar* a, global uchar* b) {
  size_t id = get_global_id(0);
  APPLY(hadd, char);
  APPLY(hadd, ushort);
  APPLY(hadd, int);
  APPLY(hadd, uint);
  APPLY(hadd, long);
  APPLY(hadd, ulong);
  APPLY(rhadd, char);
  APPLY(rhadd, ushort);
  APPLY(rhadd, int);
  APPLY(rhadd, uint);
  APPLY(rhadd, long);
  APPLY(rhadd, ulong);
}
