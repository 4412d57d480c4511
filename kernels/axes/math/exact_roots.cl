// Reciprocal and roots from operations that every conforming device rounds alike. Each takes a
// positive normal number (square_root also takes zero) and is within 2 ulp.

HELPER Real reciprocal(Real x) {
  const Real guess = from_bits(0x7ef31000u - bits_of(x));  // within 5.1%
  const Real error = muladd(-x, guess, real(1.0f));
  const Real better = muladd(guess, muladd(error, error, error), guess);
  return muladd(better, muladd(-x, better, real(1.0f)), better);
}

HELPER Real inverse_root_guess(Real x) { return from_bits(0x5f374800u - (bits_of(x) >> 1)); }

// Multiplies by 1 / sqrt(1 - error), as a minimax polynomial for |error| < 0.069.
HELPER Real correct_root(Real value, Real error) {
  Real series = muladd(error, real(0.27514642f), real(0.313926085f));
  series = muladd(error, series, real(0.3749969f));
  series = muladd(error, series, real(0.499998365f));
  return muladd(value * error, series, value);
}

HELPER Real inverse_root(Real x) {
  const Real guess = inverse_root_guess(x);
  return correct_root(guess, muladd(-(x * guess), guess, real(1.0f)));
}

HELPER Real square_root(Real x) {
  const Real guess = inverse_root_guess(x);
  const Real root = x * guess;
  return correct_root(root, muladd(-root, guess, real(1.0f)));
}
