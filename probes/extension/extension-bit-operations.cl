// @rule Bit fields are inserted, extracted with or without their sign, and reversed.
// @family T ; U ; REVERSED
// @member int ; uint ; 0x6d000000
// @full-member short ; ushort ; 0x6d00
// @member long ; ulong ; 0x6d00000000000000
// @needs cl_khr_extended_bit_ops
// @launch probe(out, $T 0xb6, uint 4) global 1
// @expect out $T 0x66 -5 11 $REVERSED 0xb6 0 0xb6 -5
kernel void probe(global $T* out, $T x, uint four) {
  const uint all = 8 * sizeof x;
  *out++ = bitfield_insert(x, x, four, four);
  *out++ = bitfield_extract_signed(x, four, four);
  *out++ = bitfield_extract_unsigned(x, four, four);
  *out++ = bit_reverse(x);
  *out++ = bitfield_extract_signed(x, 0u, all + four - 4);
  *out++ = bitfield_extract_signed(x, four, four - 4);
  *out++ = bitfield_insert(($T)-1, x, four - 4, all);
  *out++ = bitfield_extract_signed(($U$3)(0, 0, x), four, four).z;
}
