// The counts are written into the source, so the compiler can unroll the loops over spheres.
#define COUNT(name) fixed_##name
#define UNROLL _Pragma("unroll")
#define UNROLL_BY_EIGHT _Pragma("unroll 8")
