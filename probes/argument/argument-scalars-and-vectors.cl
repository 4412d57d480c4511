// @rule Each argument arrives whole, whatever the sizes of its neighbours.
// @launch probe(out, char -1, long 0x200000003, ushort 65535, float 4 5 6 ?, uchar 7 8, int 9..24,
// @+ float 25) global 1 local 1
// @expect out int -1 2 3 65535 4..25
kernel void probe(global int* out, char tiny, long wide, ushort narrow, float3 point, uchar2 pair,
                  int16 row, float last) {
  vstore4((int4)(tiny, (int)(wide >> 32), (int)(wide & 0xff), narrow), 0, out);
  vstore3(convert_int3(point), 0, out + 4);
  vstore2(convert_int2(pair), 0, out + 7);
  vstore16(row, 0, out + 9);
  out[25] = last;
}
