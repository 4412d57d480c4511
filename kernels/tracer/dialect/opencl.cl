// What every OpenCL program starts with. src/tracer/oracle/dialect.hpp is its counterpart in C++.
#pragma OPENCL FP_CONTRACT OFF

// One entry of the packed scene: a vector and a scalar.
typedef float4 Row;
