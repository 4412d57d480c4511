// @rule clz and popcount count within the width of their type, and clz of 0 is that width.
// @buffer in ulong 0x0 0x1 0x80 0x100008000 0xffffffffffffffff
// @launch probe(out, in) global 5 local 1
// @expect out uint 8 16 32 64 0 0 0 0 7 15 31 63 1 1 1 1 0 8 24 56 1 1 1 1 8 0 16 31 0 1 1 2 0 0 0
// @+ 0 8 16 32 64
kernel void probe(global uint8* out, global const ulong* in) {
  ulong bits = in[get_global_id(0)];
  out[get_global_id(0)] =
      (uint8)(clz((uchar)bits), clz((ushort)bits), clz((uint)bits), (uint)clz(bits),
              popcount(as_char((uchar)bits)), popcount(as_short((ushort)bits)),
              popcount((uint)bits), (uint)popcount(bits));
}
