// @rule A scalar condition chooses a whole vector; a vector condition chooses each component by its
// @+ top bit.
// @buffer in int 0 1 -1 -2147483648
// @launch probe(out, in) global 1 local 1
// @expect out int 5 6 7 8, 1 2 3 4, 5 6 3 4, 5 2 3 4
kernel void probe(global int4* out, global const int4* in) {
  int4 conditions = *in, yes = (int4)(1, 2, 3, 4), no = (int4)(5, 6, 7, 8);
  out[0] = conditions.x ? yes : no;
  out[1] = conditions.y ? yes : no;
  out[2] = conditions ? yes : no;
  out[3] = conditions != 0 ? yes : no;
}
