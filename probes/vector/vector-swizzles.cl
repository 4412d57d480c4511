// @rule A swizzle reads all of its components before any is assigned, and assigns only those that
// @+ it names.
// @buffer in int 0..7
// @launch probe(out, in) global 1 local 1
// @expect out int 1 0 2 3 4 5 6 7, 4 5 6 7 1 0 2 3, 4 3 6 2 1 0 2 1, 0 4 3 2 1 0 2 1
kernel void probe(global int8* out, global const int8* in) {
  int8 row = *in;
  row.s01 = row.s10;
  out[0] = row;
  row = (int8)(row.hi, row.lo);
  out[1] = row;
  row.odd = row.hi.wzyx;
  out[2] = row;
  row.s120 = (int3)(row.s01, row.s5);
  out[3] = row;
}
