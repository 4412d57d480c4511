HELPER Real reciprocal(Real x) { return 1.0f / x; }
HELPER Real square_root(Real x) { return sqrt(x); }
HELPER Real inverse_root(Real x) { return rsqrt(x); }
HELPER Real quarter_sine(Real x) { return sin(x * M_PI_2_F); }
HELPER Real quarter_cosine(Real x) { return cos(x * M_PI_2_F); }
