typedef float Real;
typedef float3 Real3;
typedef float4 Real4;

HELPER uint bits_of(Real x) { return as_uint(x); }
HELPER Real from_bits(uint bits) { return as_float(bits); }
