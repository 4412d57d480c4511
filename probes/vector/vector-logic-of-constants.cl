// @rule A true lane of || has all bits set, even where the compiler works it out.
// @launch probe(out) global 1
// @expect out int 0
kernel void probe(global int* out) {
  out[0] = 0;
  if ((((int2)(1) || (int2)(2)) == (int2)(1)).x) out[0] = 1;
}
