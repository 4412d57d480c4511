// These take the place of MinGW's, which are not correctly rounded. The scalar oracle and the
// probes' expected values depend on that.
#ifdef _WIN32
#include <cstdint>

#include "core/fma.hpp"

extern "C" float fmaf(float a, float b, float c) {
  return smallptcl::software_fma<double, std::uint64_t>(a, b, c);
}

extern "C" double fma(double a, double b, double c) {
  return smallptcl::software_fma<__float128, __uint128_t>(a, b, c);
}
#endif
