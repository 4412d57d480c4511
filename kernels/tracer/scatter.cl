// The directions in which a ray can leave a surface. They need not be of unit length.

// The point of the unit sphere at height z and distance `radius` from the z axis, turned about it
// by the upper 16 bits of `turn`.
HELPER Vec on_sphere(Real z, Real radius, Word turn) {
  const Real angle = muladd(to_real(turn >> 17), real(0x1p-14f), real(0x1p-15f - 1.0f));
  const Vec point = vec(pick((turn & 0x10000u) == 0u, radius, -radius) * quarter_cosine(angle),
                        radius * quarter_sine(angle), z);
  return ROUGH_ANGLES ? keep_unit(point) : point;
}

HELPER Real diffuse_height(Word bits) { return muladd(fraction(bits), real(-2.0f), real(1.0f)); }

// Through a uniform point of a unit sphere that rests on the surface, which weights directions by
// their cosine. The sphere is a hair smaller, so that rounding cannot take it below the surface.
HELPER Vec diffuse_through(const Contact* contact, Real z, Real radius, Word turn) {
  return scale_add(on_sphere(z, radius, turn), real(1.0f - 0x1p-19f), contact->normal);
}

STAGE Vec diffuse_direction(const Contact* contact, Word height, Word turn) {
  const Real z = diffuse_height(height);
  return diffuse_through(contact, z, square_root(muladd(-z, z, real(1.0f))), turn);
}

STAGE Vec mirror_direction(const Contact* contact, Vec incoming) {
  return scale_add(contact->normal, contact->cosine * 2.0f, incoming);
}

// Glass has an index of 1.5.
HELPER Real index_ratio(const Contact* contact) {
  return pick(contact->radius > 0.0f, real(0.666666687f), real(1.5f));
}

// Not positive if no ray gets through.
HELPER Real refracted_cosine_squared(const Contact* contact) {
  const Real ratio = index_ratio(contact);
  const Real sine_squared = muladd(-contact->cosine, contact->cosine, real(1.0f));
  return muladd(-(ratio * ratio), sine_squared, real(1.0f));
}

// With the chance that Schlick's term gives. `refracted` is the root of |refracted_squared|.
HELPER Mask glass_reflects(const Contact* contact, Real refracted_squared, Real refracted,
                           Word choice) {
  const Real grazing = 1.0f - pick(contact->radius > 0.0f, contact->cosine, refracted);
  const Real square = grazing * grazing;
  const Real reflectance = muladd(square * square, grazing * 0.96f, real(0.04f));
  return (refracted_squared <= 0.0f) | (fraction(choice) < reflectance);
}

HELPER Vec through_glass(const Contact* contact, Vec incoming, Real refracted, Mask reflects) {
  const Real ratio = index_ratio(contact);
  const Real along_normal =
      pick(reflects, contact->cosine * 2.0f, muladd(ratio, contact->cosine, -refracted));
  return scale_add(contact->normal, along_normal,
                   scale(incoming, pick(reflects, real(1.0f), ratio)));
}

STAGE Vec glass_direction(const Contact* contact, Vec incoming, Word choice) {
  const Real refracted_squared = refracted_cosine_squared(contact);
  const Real refracted = square_root(fabs(refracted_squared));
  return through_glass(contact, incoming, refracted,
                       glass_reflects(contact, refracted_squared, refracted, choice));
}

// The ray that leaves the contact in a direction.
HELPER Ray leave(const Contact* contact, Vec direction) {
  const Real chord = dot3(contact->normal, direction) * contact->radius * -2.0f;
  const Mask inward = chord > 0.0f;
  const Word own =
      pick_word(contact->sphere < word(SIDED_WALLS), word(1u) << (contact->sphere & 31u), word(0u));
  const Ray ray = {contact->position, direction, pick(inward, chord, real(FAR)), contact->sphere,
                   pick_word(inward, contact->inside | own, contact->inside & ~own)};
  return ray;
}
