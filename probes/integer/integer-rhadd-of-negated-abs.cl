// @rule rhadd(0, -5) is (0 - 5 + 1) >> 1, which is -2.
// @buffer value int 0
// @launch probe(value, out) global 1 local 1
// @expect value int -5
// @expect out int 2
typedef struct {
  int list[4];
} Four;
kernel void probe(global int* value, global int* out) {
  Four four = {{0}};
  value[0] += 5;
  value[0] = -((int)abs(value[0]));
  four.list[3] -= rhadd(0, value[0]);
  out[0] = four.list[3];
}
