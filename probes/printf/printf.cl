// @rule printf formats as C does, and a vector as its components with commas between.
// @family KIND ; ARGUMENTS ; LINE ; NEEDS
// @member integers ; "[%d|%5i|%-4u|%04x|%#X|%#o|%+d|%.3d|%c|%%]\n", -7 * one, 42 * one, 9u * one,
// @+ 255 * one, 171 * one, 8 * one, one, one, 64 + one ; [-7|   42|9   |00ff|0XAB|010|+1|001|A|%] ;
// @member widths ; "[%hhd|%hhu|%hd|%hx|%ld|%lx]\n", (char)-one, (uchar)-one, (short)(-300 * one),
// @+ (ushort)-one, -5000000000L * one, 0xfedcba9876543210UL * one ;
// @+ [-1|255|-300|ffff|-5000000000|fedcba9876543210] ;
// @full-member floats ; "[%f|%.2f|%8.1f|%-6.0f|%+.3e|%g|%G]\n", 1.5f * one, -0.25f * one, 1024.5f * one,
// @+ 3.0f * one, 1280.0f * one, 0.125f * one, 0x1p40f * one ;
// @+ [1.500000|-0.25|  1024.5|3     |+1.280e+03|0.125|1.09951E+12] ;
// @full-member strings ; "[%s|%6s|%-6s|%.2s|%s]\n", "one", "two", "three", "four", "" ;
// @+ [one|   two|three |fo|] ;
// @member vectors ; "[%v4hld|%v2hhx|%v3hu|%.1v2hlf|%v2ld]\n", (int4)(1, -2, 3, 4) * one,
// @+ (uchar2)(250, one), (ushort3)(7, 8, one), (float2)(0.5f, one), (long2)(-one, 1L << 40) ;
// @+ [1,-2,3,4|fa,1|7,8,1|0.5,1.0|-1,1099511627776] ;
// @full-member doubles ; "[%.10f|%.3e|%.1v2lf]\n", 0.1 * one, 1e100 * one, (double2)(2.5, one) ;
// @+ [0.1000000000|1.000e+100|2.5,1.0] ; fp64
// @needs opencl=1.2 $NEEDS
// @launch probe(int 1) global 4 local 2
// @output $LINE
kernel void probe(int one) {
  if (get_global_id(0) == 3) printf($ARGUMENTS);
}
