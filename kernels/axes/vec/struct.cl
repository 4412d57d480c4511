typedef struct {
  Real x, y, z;
} Vec;

HELPER Vec vec(Real x, Real y, Real z) {
  const Vec v = {x, y, z};
  return v;
}
HELPER Vec sub(Vec a, Vec b) { return vec(a.x - b.x, a.y - b.y, a.z - b.z); }
HELPER Vec mul(Vec a, Vec b) { return vec(a.x * b.x, a.y * b.y, a.z * b.z); }
HELPER Vec scale(Vec a, Real k) { return vec(a.x * k, a.y * k, a.z * k); }
HELPER Vec pick_vec(Mask mask, Vec yes, Vec no) {
  return vec(pick(mask, yes.x, no.x), pick(mask, yes.y, no.y), pick(mask, yes.z, no.z));
}
