// @rule atom_add carries from the lower 32 bits into the upper, atomically.
// @needs cl_khr_int64_base_atomics
// @buffer sums ulong 0 0
// @launch probe(sums) global 256 local 16
// @expect sums ulong 0xf000007f80 0xffffffffffffff00
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

kernel void probe(global ulong* sums) {
  atom_add(sums, 0xf0000000UL + get_global_id(0));
  atom_dec(sums + 1);
}
