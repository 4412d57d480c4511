typedef Real4 Vec;

HELPER Vec vec(Real x, Real y, Real z) { return (Vec)(x, y, z, 0.0f); }
