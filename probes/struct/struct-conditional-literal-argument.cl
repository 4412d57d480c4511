// @rule The conditional operator chooses between two compound literals.
// @buffer in int 1 2 3 4
// @launch probe(out, in, int 3) global 1
// @expect out int 20 ?*3 20*4
typedef struct {
  int a;
} One;
typedef struct {
  int a;
  int4 b;
} Two;
typedef struct {
  short a;
  int4 b;
  ushort c;
  int4 d;
} Four;
__attribute__((noinline)) Two spread(One one) { return (Two){one.a, (int4)(one.a)}; }
kernel void probe(global Two* out, global const int4* in, int n) {
  const uint id = get_global_id(0);
  Two two = {n, in[id]};
  const Four four = {0, two.b * 5, id, clz((int4)(id))};
  two = spread(n % 3 ? (One){0} : (One){four.b.w});
  out[id] = two;
}
