// The directions in which a ray can leave a surface. They need not be of unit length.

// The point of the unit sphere at height z and distance `radius` from the z axis, turned about it
// by the upper 16 bits of `turn`.
HELPER Vec on_sphere(Real z, Real radius, Word turn) {
  const Real angle = muladd(to_real(turn >> 17), real(0x1p-14f), real(0x1p-15f - 1.0f));
  const Vec point = vec(pick((turn & 0x10000u) == 0u, radius, -radius) * quarter_cosine(angle),
                        radius * quarter_sine(angle), z);
  return ROUGH_ANGLES ? keep_unit(point) : point;
}

// Through a uniform point of a unit sphere that rests on the surface, which weights directions by
// their cosine. The sphere is a hair smaller, so that rounding cannot take it below the surface.
STAGE Vec diffuse_direction(const Contact* contact, Word height, Word turn) {
  const Real z = muladd(fraction(height), real(-2.0f), real(1.0f));
  const Vec point = on_sphere(z, square_root(muladd(-z, z, real(1.0f))), turn);
  return scale_add(point, real(1.0f - 0x1p-19f), contact->normal);
}

STAGE Vec mirror_direction(const Contact* contact, Vec incoming) {
  return scale_add(contact->normal, contact->cosine * 2.0f, incoming);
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
  return scale_add(contact->normal, along_normal, scale(incoming, along_ray));
}

// The ray that leaves the contact in a direction.
HELPER Ray leave(const Contact* contact, Vec direction) {
  const Real chord = dot3(contact->normal, direction) * contact->radius * -2.0f;
  const Mask inward = chord > 0.0f;
  const Word own =
      pick_word(contact->sphere < word(MAX_WALLS), word(1u) << (contact->sphere & 31u), word(0u));
  const Ray ray = {contact->position, direction, pick(inward, chord, real(FAR)), contact->sphere,
                   pick_word(inward, contact->inside | own, contact->inside & ~own)};
  return ray;
}
