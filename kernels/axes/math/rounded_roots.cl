// Bit-defined only under -cl-fp32-correctly-rounded-divide-sqrt.
HELPER Real reciprocal(Real x) { return 1.0f / x; }
HELPER Real square_root(Real x) { return sqrt(x); }
HELPER Real inverse_root(Real x) { return 1.0f / sqrt(x); }
