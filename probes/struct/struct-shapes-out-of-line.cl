// @rule A struct of any size and mix of members goes to a function and back unchanged.
// @family NAME ; A ; B ; C
// @member three-bytes ; char ; char ; char
// @member float-and-ints ; float ; int ; short
// @full-member three-floats ; float ; float ; float
// @member long-between-bytes ; uchar ; long ; uchar
// @full-member three-longs ; long ; ulong ; long
// @buffer in int 3 5 7 11 13 17
// @launch probe(out, in) global 2
// @expect out int 10 10 11 3, 28 26 29 11
typedef struct {
  $A a;
  $B b;
  $C c;
} Three;

__attribute__((noinline)) Three mixed(Three x, int one, Three y) {
  x.a += y.c;
  x.b += y.b;
  x.c += y.a + one;
  return x;
}

kernel void probe(global int4* out, global const int* in) {
  const int id = get_global_id(0);
  const Three x = {in[3 * id], in[3 * id + 1], in[3 * id + 2]};
  const Three sum = mixed(x, 1, x);
  out[id] = (int4)(sum.a, sum.b, sum.c, x.a);
}
