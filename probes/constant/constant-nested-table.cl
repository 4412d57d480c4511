// @rule A constant's initialiser follows the layout of its type, and what it leaves out is zero.
// @launch probe(out) global 3 local 1
// @expect out int 1 2 3 6 7 9 10, -1 0 0 0 0 0 0, 11 12 13 16 17 0 1
typedef struct {
  char tag;
  long key;
} Label;

typedef struct {
  Label label;
  float4 colour;
  short corners[3];
  uchar flag;
} Entry;

constant Entry table[3] = {{{1, 2}, (float4)(3, 4, 5, 6), {7, 8, 9}, 10},
                           {{-1}},
                           {{11, 12}, (float4)(13, 14, 15, 16), {17}, 1}};

kernel void probe(global int* out) {
  constant Entry* own = table + get_global_id(0);
  out += 7 * get_global_id(0);
  vstore4((int4)(own->label.tag, (int)own->label.key, (int)own->colour.x, (int)own->colour.w), 0,
          out);
  vstore3((int3)(own->corners[0], own->corners[2], own->flag), 0, out + 4);
}
