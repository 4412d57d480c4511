#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef double Real;
typedef double3 Real3;
typedef double4 Real4;

HELPER uint bits_of(Real x) { return as_uint((float)x); }
