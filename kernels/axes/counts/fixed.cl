// The counts are written into the source, so the compiler can unroll the loops over spheres.
#define COUNT(name) fixed_##name
#define UNROLL _Pragma("unroll")
#define UNROLL_BY_FOUR _Pragma("unroll 4")
