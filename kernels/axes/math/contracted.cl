#pragma OPENCL FP_CONTRACT ON

HELPER Real muladd(Real a, Real b, Real c) { return a * b + c; }
