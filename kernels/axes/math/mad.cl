HELPER Real muladd(Real a, Real b, Real c) { return mad(a, b, c); }
