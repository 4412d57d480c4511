// @rule abs_diff() cannot overflow, even where the compiler works it out.
// @launch probe(out) global 1 local 1
// @expect out uint 1024
uint distance_shifted(void) { return abs_diff(2, INT_MIN) << 9; }
uint passed_on(void) { return distance_shifted(); }
kernel void probe(global uint* out) {
  local int shared[1];
  shared[0] = passed_on();
  out[0] = shared[0];
}
