typedef Real3 Vec;

HELPER Vec vec(Real x, Real y, Real z) { return (Vec)(x, y, z); }
