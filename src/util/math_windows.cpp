// These take the place of MinGW's, with which the scalar oracle and the probes' expected values
// would accuse sound drivers.
#ifdef _WIN32
#include <quadmath.h>

#include <cstdint>

#include "util/fma.hpp"

extern "C" {

// MinGW's are not correctly rounded.
float fmaf(float a, float b, float c) {
  return smallptcl::software_fma<double, std::uint64_t>(a, b, c);
}
double fma(double a, double b, double c) {
  return smallptcl::software_fma<__float128, __uint128_t>(a, b, c);
}

// MinGW's reduce the angle by the x87's pi, which is too short for large ones.
long double sinl(long double angle) { return static_cast<long double>(sinq(angle)); }
long double cosl(long double angle) { return static_cast<long double>(cosq(angle)); }
long double tanl(long double angle) { return static_cast<long double>(tanq(angle)); }
}
#endif
