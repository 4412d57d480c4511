// @rule A shift's count is taken modulo the width, and a signed right shift repeats the sign.
// @buffer counts uint 0 31 33 68
// @launch probe(out, counts, ulong 0x8000000180000001) global 4 local 4
// @expect out ulong 0x80000001 0x80000001 0x8000000180000001 0x8000000180000001 0x8000000180000001
// @+ 0x81 0x80000000 0xffffffff 0xc000000080000000 0x100000003 0xffffffff00000003 0x80 0x2
// @+ 0xc0000000 0x200000000 0x40000000 0xffffffffc0000000 0x2 0x10 0xf8000000 0x1800000010
// @+ 0x800000018000000 0xf800000018000000 0x10
kernel void probe(global ulong* out, global const uint* counts, ulong bits) {
  uint count = counts[get_global_id(0)], word = bits;
  out += 6 * get_global_id(0);
  out[0] = word << count;
  out[1] = as_uint(as_int(word) >> count);
  out[2] = bits << count;
  out[3] = bits >> count;
  out[4] = as_long(bits) >> count;
  out[5] = ((uchar2)(0x81) << (uchar2)((uchar)count)).x;
}
