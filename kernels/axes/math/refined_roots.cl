// Native and relaxed functions may be good to only 11 bits or so, which lets rays through walls.
// One Newton step on each makes that enough.

HELPER Real reciprocal(Real x) {
  const Real guess = rough_reciprocal(x);
  return muladd(guess, muladd(-x, guess, real(1.0f)), guess);
}

HELPER Real inverse_root(Real x) {
  const Real guess = rough_inverse_root(x);
  return muladd(guess * 0.5f, muladd(-(x * guess), guess, real(1.0f)), guess);
}

HELPER Real square_root(Real x) {
  const Real guess = rough_inverse_root(x + 0x1p-120f);
  const Real root = x * guess;
  return muladd(root * 0.5f, muladd(-root, guess, real(1.0f)), root);
}
