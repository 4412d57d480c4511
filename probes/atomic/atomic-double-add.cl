// @rule atom_cmpxchg is atomic over all 64 bits, so a loop of it loses no term. These sums are
// @+ exact in any order.
// @needs fp64 cl_khr_int64_base_atomics
// @buffer sums double 0*4
// @launch probe(sums) global 256 local 16
// @expect sums double 70368744185728 70368744185792 70368744185856 70368744185920
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

void add_to(volatile global ulong* sum, double term) {
  ulong guess, found = 0;
  do {
    guess = found;
    found = atom_cmpxchg(sum, guess, as_ulong(as_double(guess) + term));
  } while (found != guess);
}

kernel void probe(global ulong* sums) {
  add_to(sums + get_global_id(0) % 4, get_global_id(0) + 0x1p40);
}
