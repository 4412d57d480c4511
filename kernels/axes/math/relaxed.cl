HELPER Real rough_reciprocal(Real x) { return 1.0f / x; }
HELPER Real rough_inverse_root(Real x) { return rsqrt(x); }
