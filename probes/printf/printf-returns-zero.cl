// @rule Unlike C's, printf returns 0 when it succeeds.
// @launch probe(out) global 1
// @expect out int 0
// @output 12345
kernel void probe(global int* out) { *out = printf("%d\n", 12345); }
