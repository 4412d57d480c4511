// @rule A widened or narrowed integer compares with a constant as its new value does.
// @family NAME ; FROM ; TO ; TOP ; INPUTS ; WANTED
// @member char-to-int ; char ; int ; 7 ; 0 3 -1 -5 127 -128 -127 3 ;
// @+ 0x38383 0x68383 0x38383 0x36383 0x88383 0x33363 0x33383 0x68383
// @full-member char-to-ulong ; char ; ulong ; 7 ; 0 3 -1 -5 127 -128 -127 3 ;
// @+ 0x33333 0x63333 0x88888 0x86888 0x83333 0x83868 0x83888 0x63333
// @full-member uchar-to-short ; uchar ; short ; 7 ; 0 3 255 251 127 128 129 3 ;
// @+ 0x38383 0x68383 0x88886 0x88883 0x88383 0x88683 0x88883 0x68383
// @full-member short-to-long ; short ; long ; 15 ; 0 3 -1 -5 32767 -32768 -32767 3 ;
// @+ 0x38383 0x68383 0x38383 0x36383 0x88383 0x33363 0x33383 0x68383
// @full-member ushort-to-int ; ushort ; int ; 15 ; 0 3 65535 65531 32767 32768 32769 3 ;
// @+ 0x38383 0x68383 0x88886 0x88883 0x88383 0x88683 0x88883 0x68383
// @full-member int-to-ulong ; int ; ulong ; 31 ; 0 3 -1 -5 2147483647 -2147483648 -2147483647 3 ;
// @+ 0x33333 0x63333 0x88888 0x86888 0x83333 0x83868 0x83888 0x63333
// @member uint-to-long ; uint ; long ; 31 ; 0 3 4294967295 4294967291 2147483647 2147483648
// @+ 2147483649 3 ;
// @+ 0x38383 0x68383 0x88886 0x88883 0x88383 0x88683 0x88883 0x68383
// @member long-to-uint ; long ; uint ; 31 ; 0 3 -1 -5 2147483647 2147483648 2147483649 4294967299 ;
// @+ 0x33333 0x63333 0x88886 0x86883 0x83333 0x83663 0x83883 0x63333
// @full-member ulong-to-ushort ; ulong ; ushort ; 15 ; 0 3 18446744073709551615
// @+ 18446744073709551611 32767 32768 32769 65539 ;
// @+ 0x33333 0x63333 0x88886 0x86883 0x83333 0x83663 0x83883 0x63333
// @member int-to-uchar ; int ; uchar ; 7 ; 0 3 -1 -5 127 128 129 259 ;
// @+ 0x33333 0x63333 0x88886 0x86883 0x83333 0x83663 0x83883 0x63333
// @full-member uint-to-char ; uint ; char ; 7 ; 0 3 4294967295 4294967291 127 128 129 259 ;
// @+ 0x38888 0x68888 0x38886 0x36883 0x88888 0x33663 0x33883 0x68888
// @full-member long-to-int ; long ; int ; 31 ; 0 3 -1 -5 2147483647 2147483648 2147483649
// @+ 4294967299 ;
// @+ 0x38888 0x68888 0x38886 0x36883 0x88888 0x33663 0x33883 0x68888
// @buffer in $FROM $INPUTS
// @launch probe(out, in) global 8
// @expect out uint $WANTED
#define TESTS(k) ((y < (k)) | (y <= (k)) << 1 | (y == (k)) << 2 | ((k) < y) << 3)
#define THEN(k) mask = mask << 4 | TESTS(($TO)(k))

kernel void probe(global uint* out, global const $FROM* in) {
  const $TO y = ($TO)in[get_global_id(0)];
  uint mask = 0;
  THEN(3);
  THEN(-5);
  THEN(1L << $TOP);
  THEN(-(1L << $TOP));
  THEN((2L << $TOP) - 1);
  out[get_global_id(0)] = mask;
}
