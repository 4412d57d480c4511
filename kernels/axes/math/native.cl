#define ROUGH_ANGLES 1

HELPER Real rough_reciprocal(Real x) { return native_recip(x); }
HELPER Real rough_inverse_root(Real x) { return native_rsqrt(x); }
HELPER Real quarter_sine(Real x) { return native_sin(x * M_PI_2_F); }
HELPER Real quarter_cosine(Real x) { return native_cos(x * M_PI_2_F); }
