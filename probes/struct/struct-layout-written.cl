// @rule Each member lies at a multiple of its size, and a float3 counts as a float4: as the host
// @+ reads a struct that was assigned whole.
// @launch probe(records) global 2 local 2
// @expect records short 1 ?*7 int 2 3 4 5 char 6 ?*15 float 7 8 9 ? uchar 10 long 11 float 12 ?*3
// @+ short 13 ?*7 int 14 15 16 17 char 18 ?*15 float 19 20 21 ? uchar 22 long 23 float 24 ?*3
#include "record.h"

kernel void probe(global Record* records) {
  int base = 12 * get_global_id(0);
  Record own = {base + 1,
                base + (int4)(2, 3, 4, 5),
                {base + 6, (float)base + (float3)(7, 8, 9)},
                base + 10,
                base + 11,
                base + 12};
  records[get_global_id(0)] = own;
}
