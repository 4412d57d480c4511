#define ROUGH_ANGLES 1  // relaxed math may leave them only 11 bits

HELPER Real quarter_sine(Real x) { return sin(x * M_PI_2_F); }
HELPER Real quarter_cosine(Real x) { return cos(x * M_PI_2_F); }
