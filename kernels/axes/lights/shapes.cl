// The two ways of aiming at a light: into the cone that a whole sphere fills, or at a point of the
// cap that another sphere leaves in view.

// What the rows of a light hold; see tracer/layout.cl.
typedef struct {
  Vec place, axis, emission;
  Real radius, opening, inverse_chance;
} Light;

// A ray that was aimed at a light. It had a density of 1 / (2 pi spread); a spread of 0 is no ray.
typedef struct {
  Vec direction;
  Real reach, spread;
} LightRay;

typedef struct {
  Vec axis;
  Real distance;      // to the light's centre
  Real sine_squared;  // of the half angle
  Real opening;       // 1 - its cosine; 0 from inside the light, which only diffuse rays then find
} Cone;

HELPER Cone cone_to(const Light* light, Vec from) {
  const Vec offset = sub(light->place, from);
  const Real squared = dot_add(offset, offset, real(0x1p-60f));
  const Real inverse_distance = inverse_root(squared);
  const Real sine = larger(smaller(light->radius * inverse_distance, real(1.0f)), real(0x1p-40f));
  const Real sine_squared = sine * sine;
  const Real opening = sine_squared * reciprocal(1.0f + square_root(1.0f - sine_squared));
  const Cone cone = {scale(offset, inverse_distance), squared * inverse_distance, sine_squared,
                     pick(sine_squared < 0.999f, opening, real(0.0f))};
  return cone;
}

// The distance to the light comes from the cone, since a float ray can miss a tiny one.
HELPER LightRay ray_in_cone(const Cone* cone, Vec step, Real cosine, Real sine_squared) {
  const Real inside = square_root(fabs(cone->sine_squared - sine_squared));
  const LightRay ray = {scale_add(step, real(1.0f), cone->axis), cone->distance * (cosine - inside),
                        cone->opening};
  return ray;
}

// Of a ray that meets the cap `step` radii from its pole. From behind or from inside, it is 0.
HELPER Real cap_spread(const Light* light, Vec step, Vec direction, Real inverse_distance) {
  const Real facing = -dot_add(step, direction, dot3(light->axis, direction));
  const Real size = smaller(light->radius * inverse_distance, real(0x1p30f));
  return pick(facing > 0x1p-20f, larger(size * size * light->opening, real(0x1p-80f)) * facing,
              real(0.0f));
}

HELPER LightRay ray_to_cap(const Light* light, Vec from, Vec step) {
  const Vec offset = scale_add(step, light->radius, sub(light->place, from));
  const Real squared = dot_add(offset, offset, real(0x1p-60f));
  const Real inverse_distance = inverse_root(squared);
  const Vec direction = scale(offset, inverse_distance);
  const LightRay ray = {direction, squared * inverse_distance,
                        cap_spread(light, step, direction, inverse_distance)};
  return ray;
}

// The spread of a ray that has met the light by chance; 0 beyond the cap's rim and some rounding.
HELPER Real spread_on_cap(const Light* light, const Ray* ray, Real distance) {
  const Vec step = scale(scale_add(ray->direction, distance, sub(ray->origin, light->place)),
                         reciprocal(light->radius));
  const Real inverse_distance = reciprocal(larger(distance, real(0x1p-30f)));
  return pick(dot3(step, step) < light->opening * 2.002f,
              cap_spread(light, step, ray->direction, inverse_distance), real(0.0f));
}
