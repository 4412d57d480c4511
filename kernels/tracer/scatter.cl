// The directions in which a ray can leave a surface.

// The direction at a given angle to a unit axis, turned about it by the upper 16 bits of `turn`.
// The basis is that of Duff et al., "Building an orthonormal basis, revisited" (2017).
HELPER Vec around(Vec axis, Real cosine, Real sine, Word turn) {
  const Real angle = muladd(to_real(turn >> 17), real(0x1p-14f), real(0x1p-15f - 1.0f));
  const Real u = pick((turn & 0x10000u) == 0u, sine, -sine) * quarter_cosine(angle);
  const Real v = sine * quarter_sine(angle);

  const Real lean = muladd(u, axis.x, v * axis.y);
  const Real along = muladd(-lean, reciprocal(1.0f + fabs(axis.z)), cosine);
  const Real z = muladd(axis.z, cosine, pick(axis.z < 0.0f, lean, -lean));
  return vec(muladd(axis.x, along, u), muladd(axis.y, along, v), z);
}

// Weighted by the cosine.
STAGE Vec diffuse_direction(const Contact* contact, Word height, Word turn) {
  const Real sine_squared = fraction(height);
  return around(contact->normal, square_root(1.0f - sine_squared), square_root(sine_squared), turn);
}

STAGE Vec mirror_direction(const Contact* contact, Vec incoming) {
  return keep_unit(scale_add(contact->normal, contact->cosine * 2.0f, incoming));
}

// Glass of index 1.5 reflects with the chance that Schlick's term gives, and otherwise refracts.
STAGE Vec glass_direction(const Contact* contact, Vec incoming, Word choice) {
  const Mask entering = contact->radius > 0.0f;
  const Real ratio = pick(entering, real(0.666666687f), real(1.5f));
  const Real sine_squared = muladd(-contact->cosine, contact->cosine, real(1.0f));
  const Real refracted_squared = muladd(-(ratio * ratio), sine_squared, real(1.0f));
  const Real refracted = square_root(fabs(refracted_squared));

  const Real grazing = 1.0f - pick(entering, contact->cosine, refracted);
  const Real square = grazing * grazing;
  const Real reflectance = muladd(square * square, grazing * 0.96f, real(0.04f));
  const Mask reflects = (refracted_squared <= 0.0f) | (fraction(choice) < reflectance);

  const Real along_ray = pick(reflects, real(1.0f), ratio);
  const Real along_normal =
      pick(reflects, contact->cosine * 2.0f, muladd(ratio, contact->cosine, -refracted));
  return keep_unit(scale_add(contact->normal, along_normal, scale(incoming, along_ray)));
}

// The ray that leaves the contact in a direction.
HELPER Ray leave(const Contact* contact, Vec direction) {
  const Real chord = dot3(contact->normal, direction) * contact->radius * -2.0f;
  const Ray ray = {contact->position, direction, pick(chord > 0.0f, chord, real(FAR)),
                   contact->sphere};
  return ray;
}
