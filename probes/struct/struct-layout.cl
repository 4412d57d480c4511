// @rule Each member lies at a multiple of its size, and a float3 counts as a float4: in $SPACE
// @+ memory.
// @family SPACE ; QUALIFIERS
// @member global ; global const
// @member constant ; constant
// @buffer records short 1 ?*7 int 2 3 4 5 char 6 ?*15 float 7 8 9 ? uchar 10 long 11 float 12 ?*3
// @+ short 13 ?*7 int 14 15 16 17 char 18 ?*15 float 19 20 21 ? uchar 22 long 23 float 24 ?*3
// @launch probe(out, records) global 2 local 2
// @expect out int 1..24
#include "record.h"

kernel void probe(global int* out, $QUALIFIERS Record* records) {
  $SPACE const Record* own = records + get_global_id(0);
  out += 12 * get_global_id(0);
  out[0] = own->kind;
  vstore4(own->links, 0, out + 1);
  out[5] = own->inner.tag;
  vstore3(convert_int3(own->inner.centre), 0, out + 6);
  out[9] = own->flag;
  out[10] = own->key;
  out[11] = own->weight;
}
