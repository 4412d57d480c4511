// @rule The atom_ functions of the base and extended extensions give the value before them.
// @family FORM ; T ; SPACE ; EXTENSION
// @member global-int ; int ; global ; global_int32
// @full-member local-int ; int ; local ; local_int32
// @member global-long ; long ; global ; int64
// @full-member local-long ; long ; local ; int64
// @needs cl_khr_$EXTENSION$_base_atomics cl_khr_$EXTENSION$_extended_atomics
// @buffer cell $T ?
// @launch probe(out, cell) global 1
// @expect out $T 12 17 14 15 14 15 6 3 -2 40 9 -77
#pragma OPENCL EXTENSION cl_khr_$EXTENSION$_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_$EXTENSION$_extended_atomics : enable
kernel void probe(global $T* out, global $T* in_global) {
  local $T in_local[1];
  volatile $SPACE $T* cell = in_$SPACE;
  *cell = 12;
  *out++ = atom_add(cell, ($T)5);
  *out++ = atom_sub(cell, ($T)3);
  *out++ = atom_inc(cell);
  *out++ = atom_dec(cell);
  *out++ = atom_or(cell, ($T)3);
  *out++ = atom_and(cell, ($T)0x36);
  *out++ = atom_xor(cell, ($T)5);
  *out++ = atom_min(cell, ($T)-2);
  *out++ = atom_max(cell, ($T)40);
  *out++ = atom_xchg(cell, ($T)9);
  *out++ = atom_cmpxchg(cell, ($T)9, ($T)-77);
  *out++ = *cell;
}
