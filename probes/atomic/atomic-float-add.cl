// @rule atomic_cmpxchg is atomic across groups, so a loop of it loses no term. These sums are exact
// @+ in any order.
// @buffer sums float 0*4
// @launch probe(sums) global 256 local 16
// @expect sums float 2016 2032 2048 2064
void add_to(volatile global uint* sum, float term) {
  uint guess, found = 0;
  do {
    guess = found;
    found = atomic_cmpxchg(sum, guess, as_uint(as_float(guess) + term));
  } while (found != guess);
}

kernel void probe(global uint* sums) {
  add_to(sums + get_global_id(0) % 4, get_global_id(0) * 0.25f);
}
