// Sine and cosine of x right angles, for x from -1 to 1, as minimax polynomials.
#define ROUGH_ANGLES 0

HELPER Real quarter_sine(Real x) {
  const Real square = x * x;
  Real series = muladd(square, real(0.000151484877f), real(-0.00467376616f));
  series = muladd(square, series, real(0.0796896787f));
  series = muladd(square, series, real(-0.645963711f));
  return x * muladd(square, series, real(1.57079632f));
}

HELPER Real quarter_cosine(Real x) {
  const Real square = x * x;
  Real series = muladd(square, real(0.000859688161f), real(-0.0208139635f));
  series = muladd(square, series, real(0.253653207f));
  series = muladd(square, series, real(-1.23369888f));
  return muladd(square, series, real(1.0f));
}
