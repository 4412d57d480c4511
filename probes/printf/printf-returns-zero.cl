// @rule Unlike C's, printf returns 0 when it succeeds.
// @launch probe(out, int 7) global 1
// @expect out int 0
// @output 7 49 343 2401 16807 117649
kernel void probe(global int* out, int seven) {
  int results = 0;
  for (int power = seven; power < 100000; power *= seven) results |= printf("%d ", power);
  *out = results | printf("%d\n", 117649);
}
