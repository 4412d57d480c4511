// @rule Each member lies at a multiple of its size, and a float3 counts as a float4: in a kernel's
// @+ argument, between smaller ones.
// @launch probe(out, char 13,
// @+ short 1 ?*7 int 2 3 4 5 char 6 ?*15 float 7 8 9 ? uchar 10 long 11 float 12 ?*3,
// @+ short 14) global 1 local 1
// @expect out int 1..14
#include "record.h"

kernel void probe(global int* out, char before, Record own, short after) {
  out[0] = own.kind;
  vstore4(own.links, 0, out + 1);
  out[5] = own.inner.tag;
  vstore3(convert_int3(own.inner.centre), 0, out + 6);
  out[9] = own.flag;
  out[10] = own.key;
  out[11] = own.weight;
  out[12] = before;
  out[13] = after;
}
