HELPER Real muladd(Real a, Real b, Real c) { return fma(a, b, c); }
